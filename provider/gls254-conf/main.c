/* The command line of gls254-conf; docs/switching-on.md is its manual. */
#include <errno.h>
#include <getopt.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <openssl/conf.h>
#include <openssl/err.h>

#include "provider/gls254-conf/tool.h"

enum { EXIT_USAGE = 2 };

static const char usage[] =
    "usage: gls254-conf [--base FILE] MODULE...\n"
    "       gls254-conf [--base FILE] --check\n"
    "\n"
    "Prints the lines that, appended to FILE, switch on gls254, ctcurves or both, and change\n"
    "nothing else. FILE is the system's openssl.cnf by default. No file is written.\n"
    "\n"
    "--check says which modules load and who serves each algorithm, under FILE or by default\n"
    "the configuration in force. It exits with 1 if the file or a module in it does not load.\n";

static void report(const char *format, va_list args)
{
    const char *detail, *reason;
    unsigned long error;

    (void)fflush(stdout);
    (void)fputs("gls254-conf: ", stderr);
    (void)vfprintf(stderr, format, args);
    (void)fputc('\n', stderr);
    while ((error = ERR_get_error_all(NULL, NULL, NULL, &detail, NULL)) != 0) {
        reason = ERR_SYSTEM_ERROR(error) ? strerror(ERR_GET_REASON(error)) : ERR_reason_error_string(error);
        (void)fprintf(stderr, "  %s%s%s\n", reason != NULL ? reason : "error", detail[0] != 0 ? ": " : "",
                      detail);
    }
}

void note(const char *format, ...)
{
    va_list args;

    va_start(args, format);
    report(format, args);
    va_end(args);
}

void fail(const char *format, ...)
{
    va_list args;

    va_start(args, format);
    report(format, args);
    va_end(args);
    _Exit(EXIT_FAILURE);
}

static int misused(void)
{
    (void)fputs(usage, stderr);
    return EXIT_USAGE;
}

static int run_check(const char *base)
{
    char *in_force = CONF_get1_default_config_file();
    int ok;

    need(in_force != NULL);
    /* An empty OPENSSL_CONF means no configuration. */
    ok = check_configuration(base != NULL ? base : in_force[0] != 0 ? in_force : "/dev/null");
    OPENSSL_free(in_force);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int run_lines(const char *base, char *const names[])
{
    const char *modules[2];
    size_t count = 0;
    char *system_file;

    for (; *names != NULL; names++) {
        if (strcmp(*names, "gls254") != 0 && strcmp(*names, "ctcurves") != 0) {
            note("there is no module \"%s\": name gls254, ctcurves or both", *names);
            return EXIT_USAGE;
        }
        if (count == 0 || (count == 1 && strcmp(*names, modules[0]) != 0))
            modules[count++] = *names;
    }
    need(asprintf(&system_file, "%s/openssl.cnf", OPENSSL_info(OPENSSL_INFO_CONFIG_DIR)) >= 0);
    print_lines(base != NULL ? base : system_file, modules, count);
    free(system_file);
    return EXIT_SUCCESS;
}

static int run(int argc, char **argv)
{
    static const struct option options[] = {
        {"base", required_argument, NULL, 'b'},
        {"check", no_argument, NULL, 'c'},
        {"help", no_argument, NULL, 'h'},
        {"version", no_argument, NULL, 'v'},
        {NULL, 0, NULL, 0},
    };
    const char *base = NULL;
    int check = 0, option;

    while ((option = getopt_long(argc, argv, "h", options, NULL)) != -1) {
        if (option == 'b')
            base = optarg;
        else if (option == 'c')
            check = 1;
        else if (option == 'h' || option == 'v')
            return fputs(option == 'h' ? usage : "gls254-conf " PROV_VERSION "\n", stdout) < 0;
        else
            return misused();
    }
    if (check != (optind == argc))
        return misused();
    /* The file under study is the only one that this process loads. */
    need(OPENSSL_init_crypto(OPENSSL_INIT_NO_LOAD_CONFIG | OPENSSL_INIT_LOAD_CRYPTO_STRINGS, NULL));
    return check ? run_check(base) : run_lines(base, argv + optind);
}

int main(int argc, char **argv)
{
    int status = run(argc, argv);

    if (fflush(stdout) != 0 || ferror(stdout))
        fail("cannot write to standard output: %s", strerror(errno));
    return status;
}
