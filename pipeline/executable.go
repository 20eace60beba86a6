package pipeline

// StageExecutable returns the path of a stage that was installed with this program.
func StageExecutable(name string) (string, error) {
	tools, err := findTools(nil)
	if err != nil {
		return "", err
	}
	return tools.path(name), nil
}
