# For several machines: replicas follow each consumer's lag. It needs KEDA.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: fondly
resources: [../base, scaling.yaml]

# Put in your own image, zone and host name.
images:
  - {name: fondly, newName: registry.example.org/fondly, newTag: 0.1.0}
configMapGenerator:
  - name: settings
    behavior: merge
    literals:
      - FONDLY_TIMEZONE=Europe/Paris
      - FONDLY_PUBLIC_URL=https://diary.example.org
      # Lag can't exceed these, so they are above maxReplicaCount times lagThreshold in scaling.yaml.
      - FONDLY_WINDOW=512
      - FONDLY_VIDEO_WINDOW=32
patches:
  - target: {kind: Ingress}
    patch: |
      - {op: replace, path: /spec/rules/0/host, value: diary.example.org}
      - {op: replace, path: /spec/tls/0/hosts/0, value: diary.example.org}
  - target: {kind: StatefulSet, name: minio}
    patch: |
      - {op: replace, path: /spec/volumeClaimTemplates/0/spec/resources/requests/storage, value: 4Ti}
  - target: {kind: StatefulSet, name: postgres}
    patch: |
      - {op: replace, path: /spec/volumeClaimTemplates/0/spec/resources/requests/storage, value: 200Gi}

replicas:
  - {name: api, count: 2}
  - {name: selection, count: 2}
  - {name: tf-serving, count: 2}
