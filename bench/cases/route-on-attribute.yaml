# data: prose 100000 each-line
name: route-on-attribute
input: step
steps:
  step:
    type: RouteOnAttribute
    properties:
      named: ${filename:isEmpty():not()}
      hidden: ${filename:startsWith('.')}
    to: {named: output, hidden: drop}
