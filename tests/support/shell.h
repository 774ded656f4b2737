// For tests of the `athanor` program: a folder to work in, and a shell to run it from.
#ifndef TESTS_SUPPORT_SHELL_H
#define TESTS_SUPPORT_SHELL_H

#include "support/support.h"

// What the last command wrote.
extern char out[1U << 20U], err[1U << 16U];

// Sets $ATHANOR.
void use_program(const char *path);
// The setup and the teardown of a group of tests.
int enter_folder(void **state);
int remove_folder(void **state);

// To s.yaml.
void write_scenario(const char *text);
void read_file(const char *path, char *text, size_t size);
// These return the exit status, and fill `out` and `err`.
int shell(const char *command);
int athanor(const char *arguments);
uint32_t count_of(const char *text, const char *part);

#endif
