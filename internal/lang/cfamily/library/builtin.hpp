// The types that the language has built in, under the names that the front end gives them.
struct __void {};
struct __bool {};
struct __char {};
struct __int {};
struct __unsigned {};
struct __long {};
struct __unsigned_long {};
struct __float {};
struct __double {};
struct __chars { char __pointee; };
template <class T> struct __pointer { T __pointee; };
template <class T> struct __array { T __pointee; };

size_t strlen(const char*) {}
char* strerror(int) {}
char* strdup(const char*) {}
char* getenv(const char*) {}
