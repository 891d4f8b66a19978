# A photo stage keeps one replica, for a quick upload. A video stage goes down to none.
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: ingest}
spec:
  scaleTargetRef: {name: ingest}
  minReplicaCount: 1
  maxReplicaCount: 4
  pollingInterval: 10
  triggers:
    - type: nats-jetstream
      metadata:
        natsServerMonitoringEndpoint: nats.fondly.svc:8222
        account: $G
        stream: FONDLY_WORK
        consumer: ingest
        lagThreshold: "64"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: faces}
spec:
  scaleTargetRef: {name: faces}
  minReplicaCount: 1
  maxReplicaCount: 16
  pollingInterval: 10
  triggers:
    - type: nats-jetstream
      metadata:
        natsServerMonitoringEndpoint: nats.fondly.svc:8222
        account: $G
        stream: FONDLY_WORK
        consumer: faces
        lagThreshold: "16"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: emotion}
spec:
  scaleTargetRef: {name: emotion}
  minReplicaCount: 1
  maxReplicaCount: 4
  pollingInterval: 10
  triggers:
    - type: nats-jetstream
      metadata:
        natsServerMonitoringEndpoint: nats.fondly.svc:8222
        account: $G
        stream: FONDLY_WORK
        consumer: emotion
        lagThreshold: "32"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: audio-features}
spec:
  scaleTargetRef: {name: audio-features}
  minReplicaCount: 0
  maxReplicaCount: 4
  pollingInterval: 10
  triggers:
    - type: nats-jetstream
      metadata:
        natsServerMonitoringEndpoint: nats.fondly.svc:8222
        account: $G
        stream: FONDLY_WORK
        consumer: audio-features
        lagThreshold: "2"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: video-features}
spec:
  scaleTargetRef: {name: video-features}
  minReplicaCount: 0
  maxReplicaCount: 8
  pollingInterval: 10
  triggers:
    - type: nats-jetstream
      metadata:
        natsServerMonitoringEndpoint: nats.fondly.svc:8222
        account: $G
        stream: FONDLY_WORK
        consumer: video-features
        lagThreshold: "1"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: scoring}
spec:
  scaleTargetRef: {name: scoring}
  minReplicaCount: 0
  maxReplicaCount: 8
  pollingInterval: 10
  triggers:
    - type: nats-jetstream
      metadata:
        natsServerMonitoringEndpoint: nats.fondly.svc:8222
        account: $G
        stream: FONDLY_WORK
        consumer: scoring
        lagThreshold: "1"
