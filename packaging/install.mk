# Installing and packing. PREFIX, LIBDIR and DESTDIR may be set.
PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
VERSION := $(shell sed -n 's/.*PEND_VERSION "\(.*\)"/\1/p' include/pendulate.h)
SONAME := libpendulate.so.0

# What is installed, as SOURCE:PLACE.
SHARE := $(PREFIX)/share
PROGRAMS := $(BUILD)/pendulate:$(PREFIX)/bin/pendulate \
	$(BUILD)/$(SONAME):$(LIBDIR)/$(SONAME)
DATA := $(BUILD)/libpendulate.a:$(LIBDIR)/libpendulate.a \
	$(BUILD)/pendulate.pc:$(LIBDIR)/pkgconfig/pendulate.pc \
	include/pendulate.h:$(PREFIX)/include/pendulate.h \
	$(BUILD)/pendulate.1:$(SHARE)/man/man1/pendulate.1 \
	$(BUILD)/preset.schema.json:$(SHARE)/pendulate/preset.schema.json \
	packaging/pendulate.bash:$(SHARE)/bash-completion/completions/pendulate \
	packaging/pendulate.zsh:$(SHARE)/zsh/site-functions/_pendulate \
	LICENSE:$(SHARE)/doc/pendulate/copyright

.PHONY: install uninstall deb dist test-install test-fresh

install: $(BUILD)/pendulate $(BUILD)/$(SONAME) $(BUILD)/pendulate.pc $(BUILD)/pendulate.1 $(BUILD)/preset.schema.json
	@set -e; for pair in $(PROGRAMS); do install -D -m 755 "$${pair%%:*}" "$(DESTDIR)$${pair#*:}"; done
	@set -e; for pair in $(DATA); do install -D -m 644 "$${pair%%:*}" "$(DESTDIR)$${pair#*:}"; done
	@ln -sf $(SONAME) "$(DESTDIR)$(LIBDIR)/libpendulate.so"

uninstall:
	@for pair in $(PROGRAMS) $(DATA) :$(LIBDIR)/libpendulate.so; do rm -f "$(DESTDIR)$${pair#*:}"; done
	@rmdir "$(DESTDIR)$(SHARE)/pendulate" "$(DESTDIR)$(SHARE)/doc/pendulate" 2>/dev/null || true

# It exports what the header declares, and nothing else.
$(BUILD)/$(SONAME): $(BUILD)/libpendulate.a include/pendulate.h
	@{ echo '{ global:'; grep -v typedef include/pendulate.h | grep -oE '\bpend_\w+\(' | tr '(' ';'; echo 'local: *; };'; } >$@.exports
	@$(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-soname,$(SONAME),--version-script,$@.exports,--no-undefined \
		-Wl,--whole-archive $< -Wl,--no-whole-archive $(LIBRARIES) -o $@

$(BUILD)/pendulate.pc: FORCE | $(BUILD)/settings
	@printf '%s\n' 'Name: Pendulate' 'Description: Physically exact films and prints' 'Version: $(VERSION)' \
		'Cflags: -I$(PREFIX)/include' 'Libs: -L$(LIBDIR) -lpendulate' 'Libs.private: $(LIBRARIES)' >$@
$(BUILD)/pendulate.1: $(BUILD)/pendulate packaging/man-page.sh
	@packaging/man-page.sh $< >$@
$(BUILD)/preset.schema.json: $(BUILD)/pendulate
	@$< help --schema >$@

deb:
	@scripts/packages.sh install build deb
	@rm -rf $(BUILD)/deb
	@$(MAKE) $(JOBS) install PREFIX=/usr DESTDIR=$(BUILD)/deb
	@packaging/deb.sh $(BUILD)/deb $(VERSION) out

# Of the last commit.
dist:
	@mkdir -p out
	git archive --prefix=pendulate-$(VERSION)/ -o out/pendulate-$(VERSION).tar.gz HEAD

test-install:
	@scripts/packages.sh install build test
	@rm -rf $(BUILD)/installed
	@$(MAKE) $(JOBS) install PREFIX=$(abspath $(BUILD))/installed >/dev/null
	tests/install/check.sh $(abspath $(BUILD))/installed
	@$(MAKE) uninstall PREFIX=$(abspath $(BUILD))/installed
	@! find $(BUILD)/installed ! -type d | grep .

test-fresh:
	@scripts/packages.sh install fresh
	$(if $(filter 0,$(shell id -u)),,sudo) tests/fresh/check.sh $(BUILD)/fresh
