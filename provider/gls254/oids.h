/* The object identifiers, and the names under which OpenSSL knows them. */
#ifndef PROVIDER_GLS254_OIDS_H
#define PROVIDER_GLS254_OIDS_H

#include "provider/common/provider.h"

#define GLS254_OID_ARC "1.2.840.113556.1.8000.2554.57840.38595.34575.17473.46088.3900124.14238063"
#define GLS254_KEY_OID GLS254_OID_ARC ".1"

/* The first names both the key and its signature with BLAKE2s-256. */
typedef enum { OID_KEY, OID_SHA256, OID_SHA384, OID_SHA512, OID_COUNT, OID_NONE = OID_COUNT } gls254_oid;

/* An AlgorithmIdentifier in DER: the headers of a SEQUENCE and of an OID, then the OID's contents. */
enum { OID_CONTENT_BYTES = 35, ALGORITHM_ID_BYTES = 2 + 2 + OID_CONTENT_BYTES };

typedef struct {
    uint8_t algorithm_id[OID_COUNT][ALGORITHM_ID_BYTES];
} gls254_oids;

/* Both are final after the first gls254_oids_register(). OpenSSL finds a key type by the name of its OID, so
 * if the process already knew the OID by other names, those become names of the algorithm too. */
extern char gls254_names[];    /* the algorithm's, between colons */
extern char gls254_oid_name[]; /* the key OID's short name */

/* Tells the host of the OIDs and their digests, and fills *oids. */
int gls254_oids_register(const prov_context *prov, gls254_oids *oids);

#endif
