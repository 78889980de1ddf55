/* field.c defines this, compiled with the instructions that its back end needs. */
void check_field(void);
