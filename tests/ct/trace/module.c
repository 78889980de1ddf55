#define _GNU_SOURCE
#include "module.h"

#include "check.h"
#include <fcntl.h>
#include <link.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* The offset of a symbol in an ELF file's own table, which lists hidden ones too; or 0. */
static uintptr_t offset_in_image(const char *image, const char *name)
{
    const Elf64_Ehdr *header = (const void *)image;
    const Elf64_Shdr *sections = (const void *)(image + header->e_shoff);

    for (const Elf64_Shdr *table = sections; table < sections + header->e_shnum; table++) {
        const Elf64_Sym *symbols = (const void *)(image + table->sh_offset);

        for (size_t i = 0; table->sh_type == SHT_SYMTAB && i < table->sh_size / sizeof *symbols; i++)
            if (strcmp(image + sections[table->sh_link].sh_offset + symbols[i].st_name, name) == 0)
                return symbols[i].st_value;
    }
    return 0;
}

static uintptr_t offset_in_file(const char *path, const char *name)
{
    struct stat file = {0};
    int descriptor = open(path, O_RDONLY);

    ct_require(descriptor >= 0 && fstat(descriptor, &file) == 0, "opening a loaded object");
    /* NOLINTNEXTLINE(clang-analyzer-unix.StdCLibraryFunctions): a loaded object is not empty */
    char *image = mmap(NULL, (size_t)file.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    ct_require(image != MAP_FAILED, "reading a loaded object");
    uintptr_t offset = offset_in_image(image, name);
    munmap(image, (size_t)file.st_size);
    close(descriptor);
    return offset;
}

static int consider(struct dl_phdr_info *object, size_t size, void *found)
{
    /* The program and the kernel's vDSO have no path. */
    uintptr_t offset =
        strchr(object->dlpi_name, '/') ? offset_in_file(object->dlpi_name, "prov_declassify") : 0;

    (void)size;
    for (const Elf64_Phdr *segment = object->dlpi_phdr; segment < object->dlpi_phdr + object->dlpi_phnum;
         segment++)
        if (offset != 0 && segment->p_type == PT_LOAD && (segment->p_flags & PF_X)) {
            uintptr_t start = object->dlpi_addr + segment->p_vaddr;

            *(ct_module *)found = (ct_module){start, start + segment->p_memsz, object->dlpi_addr + offset};
        }
    return offset != 0;
}

ct_module ct_find_module(void)
{
    ct_module module = {0, 0, 0};

    dl_iterate_phdr(consider, &module);
    return module;
}
