foreach(name gls254_symbolic gls254_toy edwards ladder)
  gls254_proof(${name} ARGS -m unittest formulas.test_${name})
endforeach()
