# One replica of everything, for one small machine.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: fondly
resources: [../base]

# Put in your own image, zone and host name.
images:
  - {name: fondly, newName: registry.example.org/fondly, newTag: 0.1.0}
configMapGenerator:
  - name: settings
    behavior: merge
    literals:
      - FONDLY_TIMEZONE=Europe/Paris
      - FONDLY_PUBLIC_URL=https://diary.example.org
patches:
  - target: {kind: Ingress}
    patch: |
      - {op: replace, path: /spec/rules/0/host, value: diary.example.org}
      - {op: replace, path: /spec/tls/0/hosts/0, value: diary.example.org}
