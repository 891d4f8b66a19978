apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: fondly

resources:
  - namespace.yaml
  - ../../deploy/nats
  - nats.yaml
  - minio.yaml
  - postgres.yaml
  - tf-serving.yaml
  - services.yaml
  - api.yaml
  - network-policies.yaml

secretGenerator:
  - name: passwords
    envs: [.env] # written by `make passwords`

configMapGenerator:
  - name: settings
    literals:
      - FONDLY_LIBRARY=/tmp/library
      - FONDLY_TF_SERVING=tf-serving:8500
      - FONDLY_WORKERS=1 # a pod sees all the node's cores; scale by replicas
      # The network policy lets only the namespaces that you label reach the api.
      - FONDLY_TRUSTED_PROXIES=10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,100.64.0.0/10,fc00::/7

patches:
  - path: every-service.yaml
    target: {kind: Deployment, labelSelector: fondly/role=service}
  - path: catalogue-access.yaml
    target: {kind: Deployment, name: ingest|selection|api}
  - path: migration.yaml
