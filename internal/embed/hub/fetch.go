package hub

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"strata/internal/atomicfile"
)

const (
	defaultEndpoint = "https://huggingface.co"
	defaultPatience = 30 * time.Second
	maxRedirects    = 10
)

var errAbsent = errors.New("the hub has no such file")

// fetch puts one file into the snapshot. The first file decides which commit that is.
func (r *repository) fetch(ctx context.Context, name string) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	patience := patience()
	stall := time.AfterFunc(patience, func() { cancel(fmt.Errorf("the hub sent nothing for %v", patience)) })
	defer stall.Stop()
	response, about, err := get(ctx, strings.TrimRight(cmp.Or(os.Getenv("HF_ENDPOINT"), defaultEndpoint), "/")+"/"+r.id+"/resolve/main/"+name)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	commit := about.Get("X-Repo-Commit")
	switch {
	case response.StatusCode == http.StatusNotFound:
		return errAbsent
	case response.StatusCode != http.StatusOK:
		return fmt.Errorf("the hub answered %s", response.Status)
	case !commitPattern.MatchString(commit):
		return errors.New("the answer names no commit, so it is not from a model hub")
	case r.commit != "" && r.commit != commit:
		return errors.New("the model changed during the download")
	}
	r.commit = commit
	digest := strings.Trim(cmp.Or(about.Get("X-Linked-Etag"), about.Get("Etag")), `"`)
	return save(r.path("snapshots", name), watched{response.Body, func() { stall.Reset(patience) }}, digest)
}

// get also returns the headers that describe the file, which come before any redirect to a content network.
func get(ctx context.Context, url string) (response *http.Response, about http.Header, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, nil, err
	}
	if token := os.Getenv("HF_TOKEN"); token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	client := http.Client{CheckRedirect: func(next *http.Request, before []*http.Request) error {
		if about == nil && next.Response.Header.Get("X-Repo-Commit") != "" {
			about = next.Response.Header
		}
		if len(before) > maxRedirects {
			return errors.New("too many redirects")
		}
		return nil
	}}
	if response, err = client.Do(request); err == nil && about == nil {
		about = response.Header
	}
	return response, about, err
}

// save checks the digest if it is a SHA-256, as that of a large file is.
func save(path string, body io.Reader, digest string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	var cause error
	err := atomicfile.Stream(path, func(out io.Writer) error {
		hash := sha256.New()
		_, cause = io.Copy(io.MultiWriter(out, hash), body)
		if cause == nil && len(digest) == 2*sha256.Size && digest != hex.EncodeToString(hash.Sum(nil)) {
			cause = errors.New("it arrived damaged")
		}
		return cause
	})
	return cmp.Or(cause, err)
}

// watched reports each read.
type watched struct {
	io.Reader
	progress func()
}

func (w watched) Read(p []byte) (int, error) {
	w.progress()
	return w.Reader.Read(p)
}

func patience() time.Duration {
	if seconds, err := strconv.ParseUint(os.Getenv("HF_HUB_DOWNLOAD_TIMEOUT"), 10, 31); err == nil && seconds > 0 {
		return time.Duration(seconds) * time.Second
	}
	return defaultPatience
}
