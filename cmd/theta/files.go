package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
)

const newFilePermissions = 0o666 // less the umask

// usedFiles are the files that an output must not replace. They are told apart by identity, not by
// name, so no link or other spelling of a path gets past them.
type usedFiles struct {
	mu    sync.Mutex
	files []usedFile
}

type usedFile struct {
	fs.FileInfo
	reason string
}

func (u *usedFiles) add(file fs.FileInfo, reason string) {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.files = append(u.files, usedFile{file, reason})
}

func (u *usedFiles) addPath(path, reason string) {
	file, err := os.Stat(path)
	if err == nil {
		u.add(file, reason)
	}
}

// objection says why a file must stay as it is, or is nil.
func (u *usedFiles) objection(file fs.FileInfo) error {
	u.mu.Lock()
	defer u.mu.Unlock()
	i := slices.IndexFunc(u.files, func(used usedFile) bool { return os.SameFile(used.FileInfo, file) })
	if i < 0 {
		return nil
	}
	return errors.New(u.files[i].reason)
}

// writeFile is save for a command whose answer does not depend on the outcome. Its error is that of standard output.
func (a *app) writeFile(path string, data []byte) error {
	return a.writeFrom(path, bytes.NewReader(data))
}

func (a *app) writeFrom(path string, data io.Reader) error {
	if path == "-" && !a.json {
		_, err := io.Copy(a.output(), data)
		return err
	}
	a.saveFrom(path, data)
	return nil
}

// save writes a file whole or not at all. A failure waits until the end of the run, where it sets
// the exit code, so that an answer that took long to find is not lost with its file.
func (a *app) save(path string, data []byte) (saved bool) {
	return a.saveFrom(path, bytes.NewReader(data))
}

func (a *app) saveFrom(path string, data io.Reader) (saved bool) {
	a.beginOutput()
	err := a.replace(path, data)
	if err == nil {
		a.used.addPath(path, "the command has written another output there")
		return true
	}
	// The cause may name a temporary file, which means nothing to the user.
	pathErr, namesPath := errors.AsType[*fs.PathError](err)
	if namesPath {
		err = pathErr.Err
	}
	a.unwritten = append(a.unwritten, fmt.Errorf("cannot write %s: %w", path, err))
	return false
}

func (a *app) replace(path string, data io.Reader) error {
	if path == "-" {
		return errors.New("with --json, standard output holds the answer alone; name a file")
	}
	target, err := os.Stat(path)
	if err != nil {
		return replaceFile(path, data)
	}
	if !target.Mode().IsRegular() {
		// A device or a pipe must not be renamed over, and may block.
		return newPatience(a.halted, answerPatience).await(func() error { return writeInPlace(path, data) })
	}
	err = a.used.objection(target)
	if err != nil {
		return err
	}
	path, err = filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	return replaceFile(path, data)
}

func writeInPlace(path string, data io.Reader) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_TRUNC, 0)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, data)
	return cmp.Or(err, file.Close())
}
