/* Rates a position:
 *   cc example.c $(pkg-config --cflags --libs tavli) && ./a.out "plakoto 65" */

#include <stdio.h>

#include <tavli/tavli.h>

int main(int argc, char** argv) {
  tavli_engine* engine = NULL;
  tavli_rating rating;
  tavli_status status = tavli_open(NULL, 0, 0, &engine);
  if (status == TAVLI_OK) status = tavli_rate(engine, argc > 1 ? argv[1] : "portes 31", "{\"ply\": 1}", &rating);
  if (status == TAVLI_OK) {
    printf("%+.3f %s\n", rating.equity, rating.play);
  } else {
    fprintf(stderr, "%s\n", tavli_error());
  }
  tavli_close(engine);
  return status == TAVLI_OK ? 0 : 2;
}
