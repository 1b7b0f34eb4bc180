AWSTemplateFormatVersion: "2010-09-09"
Transform: AWS::Serverless-2016-10-31
Description: Spadeboard, a scoring API for Spades tournaments

Globals:
  # No function reserves concurrency: a new account has too little to spare, and would fail to deploy.
  Function:
    Runtime: python3.13
    CodeUri: .
    MemorySize: 1024
    Environment:
      Variables:
        TABLE_NAME: !Ref Table
        TIMER_QUEUE_URL: !Ref TimerQueue
        # PutEvents succeeds for a bus that does not exist, so the name is never typed by hand.
        EVENT_BUS_NAME: !Ref EventBus
        ADMIN_KEY_ARN: !Ref AdminKey
        SIGNING_KEY_ARN: !Ref SigningKey

Resources:
  # The gateway

  HttpApi:
    Type: AWS::ApiGatewayV2::Api
    Properties:
      # No CORS settings here: they would override the function's.
      Name: !Ref AWS::StackName
      ProtocolType: HTTP

  HttpIntegration:
    Type: AWS::ApiGatewayV2::Integration
    Properties:
      ApiId: !Ref HttpApi
      IntegrationType: AWS_PROXY
      IntegrationUri: !GetAtt ApiFunction.Arn
      PayloadFormatVersion: "2.0"

  HttpRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId: !Ref HttpApi
      RouteKey: $default
      Target: !Sub integrations/${HttpIntegration}

  HttpStage:
    Type: AWS::ApiGatewayV2::Stage
    Properties:
      ApiId: !Ref HttpApi
      # Any other stage would put its name in front of every path.
      StageName: $default
      AutoDeploy: true

  HttpPermission:
    Type: AWS::Lambda::Permission
    Properties:
      Action: lambda:InvokeFunction
      FunctionName: !Ref ApiFunction
      Principal: apigateway.amazonaws.com
      SourceArn: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${HttpApi}/*

  # The functions. A transaction is allowed by the actions inside it, and has none of its own.

  ApiFunction:
    Type: AWS::Serverless::Function
    Properties:
      Description: Answers tablets, organizers and scoreboards
      Handler: functions.api.handler.handler
      # The gateway gives up at 30.
      Timeout: 29
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:Query, dynamodb:PutItem, dynamodb:DeleteItem]
              Resource: !GetAtt Table.Arn
            - Effect: Allow
              Action: [secretsmanager:GetSecretValue]
              Resource: [!Ref AdminKey, !Ref SigningKey]

  RelayFunction:
    Type: AWS::Serverless::Function
    Properties:
      Description: Turns committed writes into results, events and timers
      Handler: functions.relay.handler
      Timeout: 60
      # It arms the clock, whose writes wake it again.
      RecursiveLoop: Allow
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:Query, dynamodb:PutItem, dynamodb:DeleteItem]
              Resource: !GetAtt Table.Arn
            - Effect: Allow
              Action: [sqs:SendMessage]
              Resource: !GetAtt TimerQueue.Arn
            - Effect: Allow
              Action: [events:PutEvents]
              Resource: !GetAtt EventBus.Arn
      Events:
        Writes:
          Type: DynamoDB
          Properties:
            Stream: !GetAtt Table.StreamArn
            # LATEST would miss what is written while the mapping is being made.
            StartingPosition: TRIM_HORIZON
            BatchSize: 100
            FunctionResponseTypes: [ReportBatchItemFailures]
            FilterCriteria:
              Filters:
                - Pattern: >-
                    {"eventName": ["INSERT", "MODIFY"],
                    "dynamodb": {"NewImage": {"watched": {"BOOL": [true]}}}}

  ClockFunction:
    Type: AWS::Serverless::Function
    Properties:
      Description: Records a deadline when its timer arrives
      Handler: functions.clock.handler
      Timeout: 20
      # A long round is a chain of 15-minute delays, which Lambda would cut after about 16.
      RecursiveLoop: Allow
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:Query, dynamodb:PutItem, dynamodb:DeleteItem]
              Resource: !GetAtt Table.Arn
            - Effect: Allow
              Action: [sqs:SendMessage]
              Resource: !GetAtt TimerQueue.Arn
      Events:
        Timers:
          Type: SQS
          Properties:
            # No batching window: it would make the buzzer late.
            Queue: !GetAtt TimerQueue.Arn
            BatchSize: 10
            FunctionResponseTypes: [ReportBatchItemFailures]

  # What they share

  Table:
    Type: AWS::DynamoDB::Table
    Properties:
      BillingMode: PAY_PER_REQUEST
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: S}
        - {AttributeName: sk, AttributeType: S}
      KeySchema:
        - {AttributeName: pk, KeyType: HASH}
        - {AttributeName: sk, KeyType: RANGE}
      TimeToLiveSpecification:
        AttributeName: expires_at
        Enabled: true
      StreamSpecification:
        # The relay reads only a record's keys, but its filter needs the image.
        StreamViewType: NEW_IMAGE

  TimerQueue:
    Type: AWS::SQS::Queue
    Properties:
      # A standard queue, since a FIFO one has no delay for each message.
      SqsManagedSseEnabled: true
      # How long a timer that failed waits for its next try. It must outlast the clock's time-out.
      VisibilityTimeout: 30

  EventBus:
    Type: AWS::Events::EventBus
    Properties:
      Name: !Ref AWS::StackName

  AdminKey:
    Type: AWS::SecretsManager::Secret
    Properties:
      Description: The Spadeboard admin key, which creates tournaments
      GenerateSecretString:
        PasswordLength: 48
        ExcludePunctuation: true

  SigningKey:
    Type: AWS::SecretsManager::Secret
    Properties:
      Description: Signs Spadeboard's tokens. Changing it ends every organizer's and table's token.
      GenerateSecretString:
        PasswordLength: 64
        ExcludePunctuation: true

Outputs:
  Url:
    Description: The API's address
    Value: !GetAtt HttpApi.ApiEndpoint
  EventBusName:
    Description: The bus that carries every tournament's events
    Value: !Ref EventBus
  AdminKeyArn:
    Description: The secret that holds the admin key
    Value: !Ref AdminKey
