package proofs_test

import (
	"bytes"
	"encoding/json"
	"go/ast"
	"go/importer"
	"go/parser"
	gotoken "go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const module = "github.com/thetakit/thetakit/"

type listedPackage struct {
	ImportPath, Dir, Export string
	Standard                bool
	GoFiles, Deps           []string
}

// listPackages returns the packages that match some patterns and all that they import, by import path.
func listPackages(t *testing.T, patterns ...string) map[string]listedPackage {
	out, err := exec.Command("go", append([]string{"list", "-deps", "-export", "-json"}, patterns...)...).Output()
	require.NoError(t, err)
	all := map[string]listedPackage{}
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var p listedPackage
		require.NoError(t, decoder.Decode(&p))
		all[p.ImportPath] = p
	}
	return all
}

// functionsUsed returns the names of the functions and methods of one package that another one mentions.
func functionsUsed(t *testing.T, all map[string]listedPackage, user, used string) []string {
	fset := gotoken.NewFileSet()
	var files []*ast.File
	for _, name := range all[user].GoFiles {
		file, err := parser.ParseFile(fset, filepath.Join(all[user].Dir, name), nil, 0)
		require.NoError(t, err)
		files = append(files, file)
	}
	compiled := func(path string) (io.ReadCloser, error) { return os.Open(all[path].Export) }
	config, info := types.Config{Importer: importer.ForCompiler(fset, "gc", compiled)}, types.Info{Uses: map[*ast.Ident]types.Object{}}
	_, err := config.Check(user, fset, files, &info)
	require.NoError(t, err)
	names := map[string]bool{}
	for _, object := range info.Uses {
		if f, isFunction := object.(*types.Func); isFunction && f.Pkg() != nil && f.Pkg().Path() == used {
			names[f.Name()] = true
		}
	}
	return slices.Sorted(maps.Keys(names))
}

func TestTheCheckerSharesOnlyTheReaders(t *testing.T) {
	all := listPackages(t, ".")
	var trusted []string
	for path, p := range all {
		if !p.Standard && !strings.HasPrefix(path, "golang.org/x/text/") {
			trusted = append(trusted, strings.TrimPrefix(path, module))
		}
	}
	assert.ElementsMatch(t, []string{"proofs", "prop", "clauses/syntax", "limits", "source", "internal/input", "github.com/agnivade/levenshtein"}, trusted)

	reading := []string{"ParseQuery", "Pool", "Symbols"}
	graph := []string{"NewGraph", "Var", "And", "Xor", "Not", "NotIf", "Negated", "Node", "NodeFormula", "Op", "Operands", "Variable", "Len", "Size"}
	assert.ElementsMatch(t, slices.Concat(reading, graph), functionsUsed(t, all, module+"proofs", module+"prop"))
}

func TestNoEngineCallsTheChecker(t *testing.T) {
	all := listPackages(t, module+"internal/...", module+"sat/...")
	require.Contains(t, functionsUsed(t, all, module+"internal/jobs", module+"proofs"), "Check")
	exempt := []string{"internal/jobs", "internal/query/oracle", "internal/logic/clausetest"}
	for path, p := range all {
		name := strings.TrimPrefix(path, module)
		isEngine := (name == "sat" || strings.HasPrefix(name, "internal/")) && !slices.Contains(exempt, name)
		if isEngine && slices.Contains(p.Deps, module+"proofs") {
			assert.Empty(t, functionsUsed(t, all, path, module+"proofs"), path)
		}
	}
}
