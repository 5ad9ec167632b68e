# Each line is one answer of the weather API. Six of its values become one line of text.
name: weather
input: pick
steps:
  pick:
    type: EvaluateJsonPath
    to: line
    properties:
      Destination: flowfile-attribute
      city: $.HeWeather6[0].basic.location
      time: $.HeWeather6[0].update.loc
      cloud: $.HeWeather6[0].now.cloud
      sky: $.HeWeather6[0].now.cond_txt
      degrees: $.HeWeather6[0].now.tmp
      wind: $.HeWeather6[0].now.wind_dir
  line:
    type: ReplaceText
    to: output
    properties:
      Evaluation Mode: Entire text
      Replacement Strategy: Always Replace
      Replacement Value: |
        INSERT INTO weather VALUES ('${city}', '${time}', '${cloud}', '${sky}', '${degrees}', '${wind}')
