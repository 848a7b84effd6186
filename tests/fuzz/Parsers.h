#pragma once

#include <QByteArray>
#include <QMap>

/// Every parser of our own, fed any bytes. An Error is a fair answer; a crash, a hang or another exception is not.
namespace rockyard {

using Parser = void (*)(const QByteArray&);
const QMap<QString, Parser>& fuzzedParsers();

void parseOrRefuse(Parser parser, const QByteArray& bytes);

} // namespace rockyard
