# A thin front for CMake. Each target first installs the system packages that it lacks.

BUILD ?= build
PREFIX ?= /usr/local
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
export CMAKE_GENERATOR ?= Ninja

# $(call build,GROUPS OF PACKAGES,TESTS,BENCHMARKS,TARGET)
define build
@scripts/setup.sh build $(1)
@cmake -B $(BUILD) --log-level=WARNING -DDIORAMA_TESTS=$(2) -DDIORAMA_BENCH=$(3)
@cmake --build $(BUILD) --parallel $(JOBS) --target $(4)
endef

.PHONY: all wheel test-python play rooms foundry install package web windows arm test test-ports bench lint clean
.NOTPARALLEL:

all:
	$(call build,,OFF,OFF,all)

# Starts Bunnies, or with LEVEL=levels/keep walks about in a level
play: all
	$(if $(LEVEL),$(BUILD)/diorama play $(LEVEL),$(BUILD)/bunnies)

rooms: all
	$(BUILD)/rooms

foundry: all
	$(BUILD)/diorama run games/foundry

# make install PREFIX=~/.local
install: all
	cmake --install $(BUILD) --prefix $(PREFIX)

# A tarball and a .deb in $(BUILD), and a zip in $(BUILD)/windows, each with all three runtimes
package: web windows
	$(call build,package,OFF,OFF,package)
	cpack --config $(BUILD)/windows/CPackConfig.cmake -B $(BUILD)/windows

# The games for other platforms, in $(BUILD)/web and so on, and the runtimes for `diorama export`
cross = @JOBS=$(JOBS) cross/build.sh $@ . $(BUILD)/$@ "-DDIORAMA_RUNTIMES=$(abspath $(BUILD))/runtimes" $(OPTIONS)

windows arm:
	$(cross)

web:
	$(cross)
	@scripts/setup.sh build
	@cmake -B $(BUILD) --log-level=WARNING
	@cmake --build $(BUILD) --parallel $(JOBS) --target diorama_cli
	$(BUILD)/diorama export games/foundry --to web --out $(BUILD)/web/foundry.html

# The Python package, in $(BUILD)/wheel
wheel:
	@scripts/setup.sh build python
	@JOBS=$(JOBS) python3 -B python/backend.py $(BUILD)/python $(BUILD)/wheel

# Its tests, from the installed wheel. make test-python GYMNASIUM=path/to/a/python/that/has/it
test-python: all wheel
	tests/python/run.sh $(BUILD) $(GYMNASIUM)

test:
	$(call build,test,ON,OFF,all)
	ctest --test-dir $(BUILD) --parallel $(JOBS) --output-on-failure

# The other platforms' builds, in Chromium, Firefox, qemu and Wine. make test-ports ARGS="-k touch"
test-ports:
	$(call build,test cross web arm windows browser emulate,ON,OFF,all)
	@$(MAKE) --no-print-directory web arm windows OPTIONS=-DDIORAMA_TESTS=ON
	BUILD=$(BUILD) /usr/bin/python3 -B -m unittest discover -v -s tests/ports $(ARGS)

# make bench ARGS=--help
bench:
	$(call build,bench,OFF,ON,bench)
	$(BUILD)/diorama-bench $(ARGS)

# make lint FILES="src/base/file.c", or every file
lint:
	scripts/lint.sh $(FILES)

clean:
	cmake -E rm -rf $(BUILD)
