# Nothing comes in unless it is named below, and nothing leaves the namespace but DNS.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: closed}
spec:
  podSelector: {}
  policyTypes: [Ingress, Egress]
  egress:
    - to:
        - podSelector: {}
    - ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: nats}
spec:
  podSelector:
    matchLabels: {app: nats}
  ingress:
    - from:
        - podSelector: {matchLabels: {fondly/role: service}}
        - namespaceSelector: {matchLabels: {fondly/events: "true"}}
      ports: [{port: 4222}]
    - from:
        - namespaceSelector: {matchLabels: {fondly/metrics: "true"}}
      ports: [{port: 8222}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: minio}
spec:
  podSelector:
    matchLabels: {app: minio}
  ingress:
    - from:
        - podSelector: {matchLabels: {fondly/role: service}}
      ports: [{port: 9000}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: postgres}
spec:
  podSelector:
    matchLabels: {app: postgres}
  ingress:
    - from:
        - podSelector:
            matchExpressions:
              - {key: app, operator: In, values: [ingest, selection, api]}
      ports: [{port: 5432}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: tf-serving}
spec:
  podSelector:
    matchLabels: {app: tf-serving}
  ingress:
    - from:
        - podSelector: {matchLabels: {fondly/role: service}}
      ports: [{port: 8500}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: api}
spec:
  podSelector:
    matchLabels: {app: api}
  ingress:
    - from:
        - namespaceSelector: {matchLabels: {fondly/web: "true"}}
      ports: [{port: 8420}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: metrics}
spec:
  podSelector:
    matchLabels: {fondly/role: service}
  ingress:
    - from:
        - namespaceSelector: {matchLabels: {fondly/metrics: "true"}}
      ports: [{port: 8420}]
