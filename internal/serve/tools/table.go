package tools

import "sync"

// All returns the tools, in the order in which they are listed.
var All = sync.OnceValue(func() []*Tool {
	return []*Tool{
		searchTool(),

		readTool(),

		outlineTool(),

		infoTool(),

		linksTool(),
		errataTool(),
		browseTool(),

		iprTool(),

		currentTool(),
		diffTool(),

		verifyTool(),
		grammarTool(),

		changesTool(),
		registryTool(),

		statusTool(),
	}
})
