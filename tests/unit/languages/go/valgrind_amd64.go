package main

//go:noescape
func request(arguments *[6]uintptr) uintptr

func init() { clientRequest = request }
