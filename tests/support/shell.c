#include "support/shell.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static char folder[] = "/tmp/athanor-test-XXXXXX";
char out[1U << 20U];
char err[1U << 16U];

void write_scenario(const char *text) {
    FILE *const file = fopen("s.yaml", "w");
    assert_non_null(file);
    assert_true(fputs(text, file) >= 0);
    assert_int_equal(fclose(file), 0);
}

void read_file(const char *path, char *text, size_t size) {
    FILE *const file = fopen(path, "r");
    assert_non_null(file);
    text[fread(text, 1, size - 1, file)] = '\0';
    assert_int_equal(fclose(file), 0);
}

int shell(const char *command) {
    char line[2000];
    (void)snprintf(line, sizeof line, "{ %s; } >out 2>err", command);
    const int status = system(line);
    read_file("out", out, sizeof out);
    read_file("err", err, sizeof err);
    assert_true(WIFEXITED(status));
    return WEXITSTATUS(status);
}

int athanor(const char *arguments) {
    char command[1000];
    (void)snprintf(command, sizeof command, "\"$ATHANOR\" %s", arguments);
    return shell(command);
}

uint32_t count_of(const char *text, const char *part) {
    uint32_t count = 0;
    for (text = strstr(text, part); text; text = strstr(text + 1, part)) {
        count++;
    }
    return count;
}

void use_program(const char *path) {
    (void)setenv("ATHANOR", path, 1);
}

int enter_folder(void **state) {
    (void)state;
    return !mkdtemp(folder) || chdir(folder);
}

int remove_folder(void **state) {
    (void)state;
    char command[100];
    (void)snprintf(command, sizeof command, "rm -r %s", folder);
    return chdir("/") || system(command);
}
