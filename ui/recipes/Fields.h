#pragma once

#include "core/model/Recipe.h"

#include <QPlainTextEdit>

/// Between a recipe's lists and maps and the text of the fields that hold them.
namespace rockyard {

/// A field of a few lines, which Tab leaves.
QPlainTextEdit* makeLinesEdit(const QString& objectName, const QString& text, const QString& placeholder,
                              int lines = 3);

/// "Attention kernel" for the option attentionKernel.
QString labelOf(QString optionName);

/// At spaces, commas and semicolons.
QStringList splitNames(const QString& text);

QString joinPorts(const QList<int>& ports, const QString& separator);
/// Throws for a word that is no port.
QList<int> splitPorts(const QString& text);

/// NAME=VALUE on each line.
QString joinAssignments(const TextMap& values);
/// `example` is a line that would do.
TextMap splitAssignments(const QString& text, const QString& example);

} // namespace rockyard
