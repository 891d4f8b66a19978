# every-service.yaml adds the rest. docs/deployment.md has the measurements behind the requests.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: ingest
  labels: {fondly/role: service}
spec:
  selector:
    matchLabels: {app: ingest}
  template:
    metadata:
      labels: {app: ingest}
    spec:
      containers:
        - name: service
          args: [service, ingest, --host, 0.0.0.0, --port, "8420"]
          resources:
            requests: {cpu: 100m, memory: 384Mi}
            limits: {memory: 3Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: audio-features
  labels: {fondly/role: service}
spec:
  selector:
    matchLabels: {app: audio-features}
  template:
    metadata:
      labels: {app: audio-features}
    spec:
      containers:
        - name: service
          args: [service, audio-features, --host, 0.0.0.0, --port, "8420"]
          resources:
            requests: {cpu: 100m, memory: 320Mi}
            limits: {memory: 3Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: video-features
  labels: {fondly/role: service}
spec:
  selector:
    matchLabels: {app: video-features}
  template:
    metadata:
      labels: {app: video-features}
    spec:
      containers:
        - name: service
          args: [service, video-features, --host, 0.0.0.0, --port, "8420"]
          resources:
            requests: {cpu: 250m, memory: 256Mi}
            limits: {memory: 3Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: scoring
  labels: {fondly/role: service}
spec:
  selector:
    matchLabels: {app: scoring}
  template:
    metadata:
      labels: {app: scoring}
    spec:
      containers:
        - name: service
          args: [service, scoring, --host, 0.0.0.0, --port, "8420"]
          resources:
            requests: {cpu: 250m, memory: 384Mi}
            limits: {memory: 3Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: faces
  labels: {fondly/role: service}
spec:
  selector:
    matchLabels: {app: faces}
  template:
    metadata:
      labels: {app: faces}
    spec:
      containers:
        - name: service
          args: [service, faces, --host, 0.0.0.0, --port, "8420"]
          resources:
            requests: {cpu: 250m, memory: 576Mi}
            limits: {memory: 3Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: emotion
  labels: {fondly/role: service}
spec:
  selector:
    matchLabels: {app: emotion}
  template:
    metadata:
      labels: {app: emotion}
    spec:
      containers:
        - name: service
          args: [service, emotion, --host, 0.0.0.0, --port, "8420"]
          resources:
            requests: {cpu: 100m, memory: 384Mi}
            limits: {memory: 3Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: selection
  labels: {fondly/role: service}
spec:
  selector:
    matchLabels: {app: selection}
  template:
    metadata:
      labels: {app: selection}
    spec:
      containers:
        - name: service
          args: [service, selection, --host, 0.0.0.0, --port, "8420"]
          resources:
            requests: {cpu: 100m, memory: 320Mi}
            limits: {memory: 3Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: api
  labels: {fondly/role: service}
spec:
  selector:
    matchLabels: {app: api}
  template:
    metadata:
      labels: {app: api}
    spec:
      containers:
        - name: service
          args: [service, api, --host, 0.0.0.0, --port, "8420"]
          resources:
            requests: {cpu: 100m, memory: 192Mi}
            limits: {memory: 3Gi}
