package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/textproto"
	"os/exec"
	"strconv"
)

type object = map[string]any

// languageServer is a client that asks one thing at a time. After a failure it
// does nothing more, and keeps the error.
type languageServer struct {
	process *exec.Cmd
	input   io.Writer
	output  *bufio.Reader
	lastID  int
	err     error
}

type message struct {
	ID     json.RawMessage `json:"id"`
	Method string          `json:"method"`
	Params json.RawMessage `json:"params"`
	Result json.RawMessage `json:"result"`
}

func startServer(root string, options object, command ...string) (*languageServer, error) {
	process := exec.Command(command[0], command[1:]...)
	process.Dir = root
	input, err := process.StdinPipe()
	if err != nil {
		return nil, err
	}
	output, err := process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := process.Start(); err != nil {
		return nil, err
	}
	s := &languageServer{process: process, input: input, output: bufio.NewReader(output)}
	s.ask("initialize", object{
		"processId": nil, "rootUri": "file://" + root, "initializationOptions": options,
		"workspaceFolders": []object{{"uri": "file://" + root, "name": "corpus"}},
		"capabilities": object{
			"textDocument": object{"documentSymbol": object{"hierarchicalDocumentSymbolSupport": true}},
			"experimental": object{"serverStatusNotification": true},
		},
	}, new(any))
	s.tell("initialized", object{})
	return s, nil
}

func (s *languageServer) stop() error {
	// It is killed because it has nothing to save, so how it ends says nothing.
	_ = s.process.Process.Kill()
	_ = s.process.Wait()
	return s.err
}

func (s *languageServer) send(body object) {
	body["jsonrpc"] = "2.0"
	data, err := json.Marshal(body)
	if s.err == nil && err == nil {
		_, err = fmt.Fprintf(s.input, "Content-Length: %d\r\n\r\n%s", len(data), data)
	}
	s.fail(err)
}

func (s *languageServer) fail(err error) {
	if s.err == nil {
		s.err = err
	}
}

func (s *languageServer) tell(method string, params object) {
	s.send(object{"method": method, "params": params})
}

// receive returns the next message, and declines it if it is a request.
func (s *languageServer) receive() (m message) {
	header, err := textproto.NewReader(s.output).ReadMIMEHeader()
	length, _ := strconv.Atoi(header.Get("Content-Length"))
	body := make([]byte, length)
	if err == nil {
		_, err = io.ReadFull(s.output, body)
	}
	if err == nil {
		err = json.Unmarshal(body, &m)
	}
	if s.fail(err); m.Method != "" && m.ID != nil {
		s.send(object{"id": m.ID, "result": nil})
	}
	return m
}

func (s *languageServer) ask(method string, params object, result any) {
	s.lastID++
	s.send(object{"id": s.lastID, "method": method, "params": params})
	for s.err == nil {
		if m := s.receive(); m.Method == "" && string(m.ID) == strconv.Itoa(s.lastID) {
			if m.Result != nil {
				s.fail(json.Unmarshal(m.Result, result))
			}
			return
		}
	}
}
