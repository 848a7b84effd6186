#pragma once

#include <QStringList>

#include <vector>

namespace rockyard {

struct Instruction {
    QString text; ///< On one line, without comments and the bodies of heredocs.
    qsizetype firstLine = 0;
    qsizetype lineCount = 0;

    QString keyword() const { return text.section(' ', 0, 0).toUpper(); }
};

std::vector<Instruction> instructionsOf(const QString& dockerfile);

} // namespace rockyard
