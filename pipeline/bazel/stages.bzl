"""The repository that holds Strata's stage executables.

They are built by the host's Go, which shares its build cache with `make
build`, or taken ready-made from the folder in --repo_env=STRATA_STAGES.
"""

_SOURCE_FOLDERS = ["internal", "pipeline", "proto", "stages"]

def _build(ctx):
    checkout = ctx.path(ctx.attr._go_mod).dirname
    for name in ["go.mod", "go.sum"]:
        ctx.watch(checkout.get_child(name))
    for name in _SOURCE_FOLDERS:
        ctx.watch_tree(checkout.get_child(name))
    go = ctx.which("go")
    if not go:
        fail("Strata's stages need Go and a C compiler. Install them, or pass --repo_env=STRATA_STAGES=PREFIX/libexec/strata.")
    ctx.watch(go.realpath)
    ctx.report_progress("Building Strata's stages")

    # The flags are those of the Makefile, so the executables are the same.
    result = ctx.execute(
        [go, "build", "-trimpath", "-buildvcs=false", "-tags=netgo", "-ldflags=-s -w", "-o", "%s/" % ctx.path("bin"), "./stages/..."],
        environment = {"CGO_ENABLED": "1"},
        timeout = 3600,
        working_directory = str(checkout.realpath),
    )
    if result.return_code:
        fail("go build failed:\n" + result.stderr)

def _stages_impl(ctx):
    ready_made = ctx.getenv("STRATA_STAGES")
    if not ready_made:
        _build(ctx)
    elif ctx.path(ready_made).get_child("scan-project").exists:
        # A link would dangle in the sandbox if the folder were under /tmp, which that hides.
        ctx.watch_tree(ready_made)
        result = ctx.execute(["cp", "-RL", ready_made, "bin"])
        if result.return_code:
            fail("cannot copy the stages from %s:\n%s" % (ready_made, result.stderr))
    else:
        fail("STRATA_STAGES is %s, which holds no stages. Give the absolute path of PREFIX/libexec/strata." % ready_made)
    ctx.file("BUILD.bazel", 'exports_files(glob(["bin/*"]))\n')

stages = repository_rule(
    implementation = _stages_impl,
    attrs = {"_go_mod": attr.label(default = Label("//:go.mod"))},
    environ = ["CC", "CGO_CFLAGS", "CGO_LDFLAGS", "GOFLAGS", "GOTOOLCHAIN"],
)
