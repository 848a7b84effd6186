#pragma once

#include "app/cli/Syntax.h"
#include "core/base/Json.h"

#include <functional>
#include <optional>

namespace rockyard::cli {

/// Throws Cancelled once nobody reads standard output any more.
void writeBytes(int descriptor, QByteArrayView bytes);

/// A pipe gets the host's very bytes. A terminal gets only text and colour.
std::function<void(const QByteArray&)> logWriter(int descriptor);

/// Results go to standard output.
void printLine(const QString& text);
void printJson(const Json& value);
void printTable(const QList<QStringList>& rows, const QString& indent = {});
/// Nothing without rows.
void printSection(const QString& heading, const QList<QStringList>& rows);
void printSection(const QString& heading, const QStringList& lines);
/// With --json the one, and otherwise the other. Each gives the exit status 0.
int printResult(const Context& context, const Json& value, const QString& text);
int printResult(const Context& context, const Json& value, const QList<QStringList>& rows);

/// Progress and errors go to standard error.
void printNote(const QString& text);
void printError(const Error& error);
QString indented(const QString& text);

bool canAsk();
enum class Echo { On, Off };
/// Reads a line of standard input, and shows `prompt` if that is a terminal.
QString ask(const QString& prompt, Echo echo, const std::stop_token& stop);

} // namespace rockyard::cli
