//go:build js

// Command engine is the offline app's WebAssembly module: the reader, with the
// search and the renderer of rfc-serve. web/engine.js starts it and gives the types of its functions.
package main

import (
	"fmt"
	"syscall/js"
)

func main() {
	js.Global().Call("rfcpipeStarted", map[string]any{
		"respond": exported(respond),
		"unpack":  exported(unpack),
		"check":   exported(check),
	})
	select {}
}

// exported makes a JavaScript function that returns a promise. The work needs a
// goroutine of its own, since reading a file waits for the browser.
func exported(work func(args []js.Value) (any, error)) js.Func {
	return js.FuncOf(func(_ js.Value, args []js.Value) any {
		start := js.FuncOf(func(_ js.Value, settle []js.Value) any {
			resolve, reject := settle[0], settle[1]
			go func() {
				result, err := guarded(work, args)
				if err != nil {
					reject.Invoke(js.Global().Get("Error").New(err.Error()))
					return
				}
				resolve.Invoke(result)
			}()
			return nil
		})
		defer start.Release()
		return js.Global().Get("Promise").New(start)
	})
}

// guarded turns a panic, which would end the engine, into an error.
func guarded(work func(args []js.Value) (any, error), args []js.Value) (result any, err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("the engine failed: %v", p)
		}
	}()
	return work(args)
}

// await waits for a promise, and returns its rejection as an error.
func await(promise js.Value) error {
	done := make(chan error, 1)
	resolved := js.FuncOf(func(js.Value, []js.Value) any {
		done <- nil
		return nil
	})
	defer resolved.Release()
	rejected := js.FuncOf(func(_ js.Value, args []js.Value) any {
		done <- js.Error{Value: args[0]}
		return nil
	})
	defer rejected.Release()
	promise.Call("then", resolved, rejected)
	return <-done
}

func bytesToJS(data []byte) js.Value {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}
