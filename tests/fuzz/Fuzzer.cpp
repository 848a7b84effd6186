#include "tests/fuzz/Parsers.h"

/// libFuzzer's way in. ROCKYARD_PARSER names the parser.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size)
{
    static const rockyard::Parser parser = rockyard::fuzzedParsers().value(qEnvironmentVariable("ROCKYARD_PARSER"));
    rockyard::parseOrRefuse(parser, QByteArray(data, static_cast<qsizetype>(size)));
    return 0;
}
