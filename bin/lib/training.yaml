# Run once after each build, so that the JVM's start-up cache holds the classes that most flows need.
name: training
steps:
  make:
    type: GenerateFlowFile
    to: output
