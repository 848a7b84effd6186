#include "ui/recipes/Fields.h"

#include "core/base/Error.h"
#include "core/recipes/Validation.h"
#include "ui/widgets/Theme.h"

#include <QRegularExpression>

namespace rockyard {

QPlainTextEdit* makeLinesEdit(const QString& objectName, const QString& text, const QString& placeholder, int lines)
{
    auto* edit = new QPlainTextEdit(text);
    edit->setObjectName(objectName);
    edit->setPlaceholderText(placeholder);
    edit->setFont(monospaceFont());
    edit->setTabChangesFocus(true);
    edit->setFixedHeight(edit->fontMetrics().lineSpacing() * lines + 14);
    return edit;
}

QString labelOf(QString optionName)
{
    static const QRegularExpression capital("([A-Z])");
    const QString words = optionName.replace(capital, R"( \1)").trimmed().toLower();
    return words.left(1).toUpper() + words.mid(1);
}

QStringList splitNames(const QString& text)
{
    static const QRegularExpression gap(R"([\s,;]+)");
    return text.split(gap, Qt::SkipEmptyParts);
}

QString joinPorts(const QList<int>& ports, const QString& separator)
{
    QStringList numbers;
    std::ranges::transform(ports, std::back_inserter(numbers), [](int port) { return QString::number(port); });
    return numbers.join(separator);
}

QList<int> splitPorts(const QString& text)
{
    QList<int> ports;
    for (const QString& port : splitNames(text)) {
        requirePort(port);
        ports << port.toInt();
    }
    return ports;
}

QString joinAssignments(const TextMap& values)
{
    QStringList lines;
    for (const auto& [name, value] : values.asKeyValueRange()) {
        lines << name + '=' + value;
    }
    return lines.join('\n');
}

TextMap splitAssignments(const QString& text, const QString& example)
{
    TextMap values;
    int number = 0;
    for (const QString& line : text.split('\n')) {
        ++number;
        if (line.contains('=')) {
            values[line.section('=', 0, 0).trimmed()] = line.section('=', 1).trimmed();
        } else if (!line.trimmed().isEmpty()) {
            throw Error(QObject::tr("Line %1 has no equals sign.").arg(number),
                        QObject::tr("Write it like %1").arg(example));
        }
    }
    return values;
}

} // namespace rockyard
