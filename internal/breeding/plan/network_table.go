package plan

var fitted = network{}
