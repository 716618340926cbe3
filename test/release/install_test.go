package release

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"gangway/internal/cli"
	"gangway/internal/driver/flags"
	"gangway/internal/version"
	"gangway/test/harness"
)

// commitSources makes a repository of the sources as they are now, and gives the short hash of its commit.
func commitSources(s site, repository string) string {
	for _, folder := range []string{"cmd", "docs", "examples", "internal", "libgangway", "packaging"} {
		s.check(os.CopyFS(s.path(filepath.Join(repository, folder)), os.DirFS(filepath.Join("../..", folder))))
	}
	for _, name := range []string{".gitignore", "LICENSE", "Makefile", "README.md", "go.mod", "go.sum"} {
		s.write(filepath.Join(repository, name), s.read(filepath.Join("../..", name)))
	}
	s.expect(0, "", "git", "init", "-q", "-b", "main", repository)
	s.expect(0, "", "git", "-C", repository, "add", ".")
	s.expect(0, "", "git", "-C", repository, "-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "-qm", "Sources")
	return s.expect(0, `\w+\n`, "git", "-C", repository, "rev-parse", "HEAD")[:12]
}

// Only GANGWAY_TEST_FULL builds for the other architecture, since that compiles Go's own library again.
func TestInstallations(t *testing.T) {
	t.Parallel()
	for _, tool := range []string{"git", "make", "gfortran", "dpkg-deb", "groff", "bash"} {
		harness.Require(t, tool)
	}
	// With these flags Go's cache serves every copy of the sources.
	s := newSite(t).with("GIT_CONFIG_GLOBAL=/dev/null", "GOFLAGS=-trimpath", "CGO_ENABLED=0")
	commit := commitSources(s, "origin")
	s.expect(0, "", "git", "clone", "-q", "file://"+s.path("origin"), "the clone")

	architectures := "ARCHITECTURES=" + runtime.GOARCH
	if harness.Full() {
		architectures = "ARCHITECTURES="
	}
	s.write("the clone/examples/a.out", "built by a curious user")
	s.expect(0, anything, "make", "-C", "origin", "dist", architectures)
	s.with("TZ=Asia/Tokyo").expect(0, anything, "sh", "-c", `umask 077; make -C 'the clone' dist "$0"`, architectures)
	s.expect(0, anything, "sh", "-c", `cd 'the clone/dist' && sha256sum -c ../../origin/dist/SHA256SUMS`)

	s.with("GOBIN="+s.path("cloned/bin")).expect(0, anything, "make", "-C", "the clone", "install")
	unpacked := "gangway-" + version.Release + "-linux-" + runtime.GOARCH
	s.expect(0, "", "tar", "-xzf", "origin/dist/"+unpacked+".tar.gz")
	installPackage(s, "origin/dist/gangway_"+version.Release+"_"+runtime.GOARCH+".deb", s.path("root"))
	s.check(errors.Join(os.RemoveAll(s.path("origin")), os.RemoveAll(s.path("the clone"))))

	for _, prefix := range []string{unpacked, "root/usr"} {
		checkManPages(s, prefix)
		checkCompletion(s, prefix)
	}
	s.take(s.path(unpacked+"/share/doc/gangway/examples/reductions.c"), s.path("root/usr/share/doc/gangway/examples/particles.f90"))
	s = s.with("GANGWAY_CACHE=" + s.path("cache"))
	prefixes := map[string]string{"archive": unpacked, "deb": "root/usr", "clone": "cloned"}
	for way, prefix := range prefixes {
		bin := s.path(prefix + "/bin/")
		s.expect(0, regexp.QuoteMeta("gangway version "+version.Release+" (commit "+commit+")\n"), bin+"/gangway", "--version")
		s.expect(0, "", bin+"/gangcc", "-O0", "reductions.c", "-o", way+"-c")
		s.expect(0, "", bin+"/gangfc", "-O0", "particles.f90", "-o", way+"-fortran")
		s.check(os.RemoveAll(s.path(prefix)))
	}
	s.check(os.RemoveAll(s.path("cache")))
	for way := range prefixes {
		s.expect(0, `area 3\.14159265, `+anything, "./"+way+"-c")
		s.expect(0, `after half a period, the particle from 1 is at -1\.000\n`, "./"+way+"-fortran")
	}
}

func installPackage(s site, deb, root string) {
	s.expect(0, "gangway "+version.Release+" "+runtime.GOARCH, "dpkg-deb", "--show", "--showformat=${Package} ${Version} ${Architecture}", deb)
	s.expect(0, "", "dpkg-deb", "--raw-extract", deb, root)
	s.expect(0, "", "sh", "-c", `cd "$0" && md5sum --quiet -c DEBIAN/md5sums`, root)
}

func checkManPages(s site, prefix string) {
	topics := map[string][]string{"gangcc": flags.Spellings(), "gangfc": {"gfortran", "-Minfo"}}
	for _, command := range cli.Command().Commands() {
		topics["gangway"] = append(topics["gangway"], "gangway "+command.Name())
	}
	for name, words := range topics {
		page := s.expect(0, strings.ToUpper(name)+`\(1\) `+anything, "sh", "-c",
			`gzip -dc "$0" | groff -man -ww -Tascii -P-cbou 2>warnings`, prefix+"/share/man/man1/"+name+".1.gz")
		s.expect(0, "", "cat", "warnings")
		for _, word := range words {
			if !strings.Contains(page, word) {
				s.t.Errorf("the page of %s lacks %s", name, word)
			}
		}
	}
}

func checkCompletion(s site, prefix string) {
	const library = "/usr/share/bash-completion/bash_completion"
	harness.RequireFile(s.t, library)
	// Outside a real completion, compopt would fail.
	const complete = `PATH=$1/bin:$PATH; . "$0"; . "$1/share/bash-completion/completions/$2"; compopt() { :; }
		COMP_WORDS=("$2" "$3") COMP_CWORD=1 COMP_LINE="$2 $3"; COMP_POINT=${#COMP_LINE}
		[[ $(complete -p "$2") =~ -F\ ([^ ]+) ]] && "${BASH_REMATCH[1]}" "$2" "$3" "$2"; echo "${COMPREPLY[@]}"`
	s.expect(0, "doctor\n", "bash", "-c", complete, library, s.path(prefix), "gangway", "doc")
	s.expect(0, "--default-veclen=\n", "bash", "-c", complete, library, s.path(prefix), "gangfc", "--default-v")
}
