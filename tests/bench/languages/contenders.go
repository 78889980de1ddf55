// Chains of dependent operations, on generated fields and on the standard library's. See languages.c.
package main

import "C"

import (
	"contenders/fiat"
	"contenders/p224"
	"contenders/p256"
	"contenders/p384"
	"contenders/p521"
)

// operations returns x *= y, x *= x and x = 1/x. Every contender pays for the same indirect calls.
func operations[T any](multiply func(r, a, b *T) *T, square, invert func(r, a *T) *T) [3]func() {
	x, y := new(T), new(T)
	return [3]func(){func() { multiply(x, x, y) }, func() { square(x, x) }, func() { invert(x, x) }}
}

var fields = [][2][3]func(){
	{
		operations((*p224.Element).Multiply, (*p224.Element).Square, (*p224.Element).Invert),
		operations((*fiat.P224Element).Mul, (*fiat.P224Element).Square, (*fiat.P224Element).Invert),
	},
	{
		operations((*p256.Element).Multiply, (*p256.Element).Square, (*p256.Element).Invert),
		operations((*fiat.P256Element).Mul, (*fiat.P256Element).Square, (*fiat.P256Element).Invert),
	},
	{
		operations((*p384.Element).Multiply, (*p384.Element).Square, (*p384.Element).Invert),
		operations((*fiat.P384Element).Mul, (*fiat.P384Element).Square, (*fiat.P384Element).Invert),
	},
	{
		operations((*p521.Element).Multiply, (*p521.Element).Square, (*p521.Element).Invert),
		operations((*fiat.P521Element).Mul, (*fiat.P521Element).Square, (*fiat.P521Element).Invert),
	},
}

//export go_chain
func go_chain(field, operation, peer, count uint32) {
	step := fields[field][peer][operation]
	for ; count > 0; count-- {
		step()
	}
}

func main() {}
