package embed

import (
	"context"
	"os"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/model/model2vec"
	"rfcpipe/internal/remote/hub"
)

const (
	// DefaultModel is used when none is named.
	DefaultModel = "minishlab/potion-base-8M"
	// NoModel is the name that asks for no vectors.
	NoModel = "none"
)

// pinned are the models whose name means one revision, with these very files.
var pinned = []hub.Repo{
	{Name: DefaultModel, Revision: "bf8b056651a2c21b8d2565580b8569da283cab23", SHA256: map[string]string{
		"model.safetensors": "f65d0f325faadc1e121c319e2faa41170d3fa07d8c89abd48ca5358d9a223de2",
		"tokenizer.json":    "e67e803f624fb4d67dea1c730d06e1067e1b14d830e2c2202569e3ef0f70bb50",
		"config.json":       "2a6ac0e9aaa356a68a5688070db78fc3a464fefe85d2f06a1905ce3718687553",
	}},
	{Name: "minishlab/potion-retrieval-32M", Revision: "6fc8051fab2a1e0ee76689cf08c853792ac285e7", SHA256: map[string]string{
		"model.safetensors": "07609e5bd33aad37900b3fd62f4ec96f6daec88ca4d46b9d8b928bfababf6ea0",
		"tokenizer.json":    "7d75cbc54318138807c401b0f0c9721117c628b39de8e8e0edb6cb17e0ee7d18",
		"config.json":       "63c00d90824c832c04ec1d02b6a983fb90489bf049f29fbff15ba481b8a432ee",
	}},
}

// OpenModel loads the model in the folder called name, or else the hub's model of that name.
func OpenModel(ctx context.Context, name string) (*model2vec.Model, error) {
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		return model2vec.Load(name)
	}
	repo, ok := hub.Parse(name)
	for _, pin := range pinned {
		if name == pin.Name || "minishlab/"+name == pin.Name {
			repo, ok = pin, true
		}
	}
	if !ok {
		return nil, fault.Hint(fault.New(fault.NotFound, "model %q is neither a folder nor a name on the hub", name),
			"--model takes a folder that holds model.safetensors, a name such as %s, or %s", DefaultModel, NoModel)
	}
	dir, err := repo.Fetch(ctx, model2vec.Layouts)
	if err != nil {
		return nil, err
	}
	model, err := model2vec.Load(dir)
	if err != nil {
		return nil, err
	}
	model.Name = repo.Name
	return model, nil
}
