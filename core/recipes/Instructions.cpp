#include "core/recipes/Instructions.h"

#include <QRegularExpression>

namespace rockyard {

std::vector<Instruction> instructionsOf(const QString& dockerfile)
{
    static const QRegularExpression backtick(R"(\A(#[ \t]*\w+[ \t]*=.*\n)*#[ \t]*escape[ \t]*=[ \t]*`)",
                                             QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression heredoc(R"((?:^|\s)\d*<<-?["']?([A-Za-z_][\w.-]*))");
    const QChar escape = dockerfile.contains(backtick) ? '`' : '\\';
    const QStringList lines = dockerfile.split('\n');
    std::vector<Instruction> instructions;
    QString open;
    qsizetype first = 0;
    for (qsizetype index = 0; index < lines.size(); ++index) {
        const QString line = lines[index].trimmed();
        if (line.isEmpty() || line.startsWith('#')) {
            continue;
        }
        first = open.isEmpty() ? index : first;
        if (line.endsWith(escape)) {
            open += lines[index].left(lines[index].lastIndexOf(escape));
            continue;
        }
        const QString text = (std::exchange(open, {}) + lines[index]).simplified();
        for (const QRegularExpressionMatch& match : heredoc.globalMatch(text)) {
            const auto end = std::find_if(lines.begin() + index + 1, lines.end(),
                                          [&](const QString& each) { return each.trimmed() == match.captured(1); });
            index = end == lines.end() ? index : end - lines.begin();
        }
        instructions.push_back({text, first, index + 1 - first});
    }
    if (!open.isEmpty()) {
        instructions.push_back({open.simplified(), first, lines.size() - first});
    }
    return instructions;
}

} // namespace rockyard
