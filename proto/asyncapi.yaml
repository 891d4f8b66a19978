asyncapi: 3.0.0
info:
  title: Fondly's public events
  version: '1'
  description: CloudEvents 1.0 in structured JSON, kept in the stream FONDLY_EVENTS. A repeat has the same id. The
    stream FONDLY_WORK is private.
defaultContentType: application/cloudevents+json
servers:
  bus:
    host: localhost:4222
    protocol: nats
    security:
    - type: userPassword
channels:
  MediaIngested:
    address: fondly.events.media.ingested
    messages:
      MediaIngested:
        name: media.ingested
        summary: A new photo or video entered the library.
        payload:
          properties:
            specversion:
              const: '1.0'
              default: '1.0'
              title: Specversion
              type: string
            id:
              description: The same on every delivery of one event.
              title: Id
              type: string
            source:
              const: fondly
              default: fondly
              title: Source
              type: string
            type:
              description: '`fondly.`, the event''s name and its version, as in `fondly.diary.updated.v1`.'
              title: Type
              type: string
              const: fondly.media.ingested.v1
            time:
              format: date-time
              title: Time
              type: string
            datacontenttype:
              const: application/json
              default: application/json
              title: Datacontenttype
              type: string
            data:
              description: A new photo or video entered the library.
              properties:
                media_id:
                  title: Media Id
                  type: string
                kind:
                  enum:
                  - photo
                  - video
                  title: Kind
                  type: string
                date:
                  format: date
                  title: Date
                  type: string
              required:
              - media_id
              - kind
              - date
              title: MediaIngested
              type: object
          required:
          - specversion
          - id
          - source
          - type
          - time
          - datacontenttype
          - data
          title: media.ingested
          type: object
  MediaFailed:
    address: fondly.events.media.failed
    messages:
      MediaFailed:
        name: media.failed
        summary: A file can't be used. The API gives the reason in words.
        payload:
          properties:
            specversion:
              const: '1.0'
              default: '1.0'
              title: Specversion
              type: string
            id:
              description: The same on every delivery of one event.
              title: Id
              type: string
            source:
              const: fondly
              default: fondly
              title: Source
              type: string
            type:
              description: '`fondly.`, the event''s name and its version, as in `fondly.diary.updated.v1`.'
              title: Type
              type: string
              const: fondly.media.failed.v1
            time:
              format: date-time
              title: Time
              type: string
            datacontenttype:
              const: application/json
              default: application/json
              title: Datacontenttype
              type: string
            data:
              description: A file can't be used. The API gives the reason in words.
              properties:
                media_id:
                  title: Media Id
                  type: string
                stage:
                  title: Stage
                  type: string
                code:
                  enum:
                  - empty
                  - unreadable
                  - unsupported
                  - damaged
                  - too_large
                  - crashed
                  - timed_out
                  - gave_up
                  title: Code
                  type: string
              required:
              - media_id
              - stage
              - code
              title: MediaFailed
              type: object
          required:
          - specversion
          - id
          - source
          - type
          - time
          - datacontenttype
          - data
          title: media.failed
          type: object
  PictureAnalyzed:
    address: fondly.events.picture.analyzed
    messages:
      PictureAnalyzed:
        name: picture.analyzed
        summary: A photo or still has its preview, faces and expressions.
        payload:
          properties:
            specversion:
              const: '1.0'
              default: '1.0'
              title: Specversion
              type: string
            id:
              description: The same on every delivery of one event.
              title: Id
              type: string
            source:
              const: fondly
              default: fondly
              title: Source
              type: string
            type:
              description: '`fondly.`, the event''s name and its version, as in `fondly.diary.updated.v1`.'
              title: Type
              type: string
              const: fondly.picture.analyzed.v1
            time:
              format: date-time
              title: Time
              type: string
            datacontenttype:
              const: application/json
              default: application/json
              title: Datacontenttype
              type: string
            data:
              description: A photo or still has its preview, faces and expressions.
              properties:
                media_id:
                  title: Media Id
                  type: string
                kind:
                  enum:
                  - photo
                  - still
                  title: Kind
                  type: string
                date:
                  format: date
                  title: Date
                  type: string
                faces:
                  title: Faces
                  type: integer
              required:
              - media_id
              - kind
              - date
              - faces
              title: PictureAnalyzed
              type: object
          required:
          - specversion
          - id
          - source
          - type
          - time
          - datacontenttype
          - data
          title: picture.analyzed
          type: object
  HighlightsSelected:
    address: fondly.events.highlights.selected
    messages:
      HighlightsSelected:
        name: highlights.selected
        summary: The stills of a video were cut.
        payload:
          properties:
            specversion:
              const: '1.0'
              default: '1.0'
              title: Specversion
              type: string
            id:
              description: The same on every delivery of one event.
              title: Id
              type: string
            source:
              const: fondly
              default: fondly
              title: Source
              type: string
            type:
              description: '`fondly.`, the event''s name and its version, as in `fondly.diary.updated.v1`.'
              title: Type
              type: string
              const: fondly.highlights.selected.v1
            time:
              format: date-time
              title: Time
              type: string
            datacontenttype:
              const: application/json
              default: application/json
              title: Datacontenttype
              type: string
            data:
              description: The stills of a video were cut.
              properties:
                media_id:
                  title: Media Id
                  type: string
                still_ids:
                  items:
                    type: string
                  title: Still Ids
                  type: array
              required:
              - media_id
              - still_ids
              title: HighlightsSelected
              type: object
          required:
          - specversion
          - id
          - source
          - type
          - time
          - datacontenttype
          - data
          title: highlights.selected
          type: object
  DiaryUpdated:
    address: fondly.events.diary.updated
    messages:
      DiaryUpdated:
        name: diary.updated
        summary: A day settled with different picks.
        payload:
          properties:
            specversion:
              const: '1.0'
              default: '1.0'
              title: Specversion
              type: string
            id:
              description: The same on every delivery of one event.
              title: Id
              type: string
            source:
              const: fondly
              default: fondly
              title: Source
              type: string
            type:
              description: '`fondly.`, the event''s name and its version, as in `fondly.diary.updated.v1`.'
              title: Type
              type: string
              const: fondly.diary.updated.v1
            time:
              format: date-time
              title: Time
              type: string
            datacontenttype:
              const: application/json
              default: application/json
              title: Datacontenttype
              type: string
            data:
              description: A day settled with different picks.
              properties:
                date:
                  format: date
                  title: Date
                  type: string
                revision:
                  title: Revision
                  type: integer
                picture_ids:
                  items:
                    type: string
                  title: Picture Ids
                  type: array
              required:
              - date
              - revision
              - picture_ids
              title: DiaryUpdated
              type: object
          required:
          - specversion
          - id
          - source
          - type
          - time
          - datacontenttype
          - data
          title: diary.updated
          type: object
operations:
  sendMediaIngested:
    action: send
    channel:
      $ref: '#/channels/MediaIngested'
  sendMediaFailed:
    action: send
    channel:
      $ref: '#/channels/MediaFailed'
  sendPictureAnalyzed:
    action: send
    channel:
      $ref: '#/channels/PictureAnalyzed'
  sendHighlightsSelected:
    action: send
    channel:
      $ref: '#/channels/HighlightsSelected'
  sendDiaryUpdated:
    action: send
    channel:
      $ref: '#/channels/DiaryUpdated'
