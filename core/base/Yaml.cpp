#include "core/base/Yaml.h"

#include "core/base/Files.h"
#include "core/base/Text.h"

#include <QSet>

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <sstream>

namespace rockyard {
namespace {

// Aliases can make a small file hold a vast or endless tree. Gives the line of the top-level key at which it does.
std::optional<int> lineThatExpandsTooFar(const YAML::Node& root, qint64 textSize)
{
    qint64 nodesLeft = 20'000 + textSize / 4;
    qint64 bytesLeft = 2'000'000;
    for (const auto& entry : root) {
        for (std::vector<YAML::Node> pending{entry.first, entry.second}; !pending.empty();) {
            const YAML::Node node = pending.back();
            pending.pop_back();
            bytesLeft -= node.IsScalar() ? std::ssize(node.Scalar()) : 0;
            for (const auto& child : node) {
                pending.push_back(node.IsMap() ? child.second : static_cast<const YAML::Node&>(child));
                --nodesLeft;
            }
            if (nodesLeft < 0 || bytesLeft < 0) {
                return entry.first.Mark().line + 1;
            }
        }
    }
    return std::nullopt;
}

/// At a stray comma yaml-cpp reads empty documents for ever, without moving on.
class StallFinder : public YAML::EventHandler {
public:
    static void require(const std::string& text)
    {
        std::istringstream stream(text);
        YAML::Parser parser(stream);
        for (StallFinder finder; parser.HandleNextDocument(finder);) {
        }
    }

    void OnDocumentStart(const YAML::Mark& mark) override
    {
        if (std::exchange(m_lastStart, mark.pos) == mark.pos) {
            throw YAML::ParserException(mark, tr("a comma or a bracket stands where no value can").toStdString());
        }
    }
    void OnDocumentEnd() override {}
    void OnNull(const YAML::Mark& /*mark*/, YAML::anchor_t /*anchor*/) override {}
    void OnAlias(const YAML::Mark& /*mark*/, YAML::anchor_t /*anchor*/) override {}
    void OnScalar(const YAML::Mark& /*mark*/, const std::string& /*tag*/, YAML::anchor_t /*anchor*/,
                  const std::string& /*value*/) override
    {
    }
    void OnSequenceStart(const YAML::Mark& /*mark*/, const std::string& /*tag*/, YAML::anchor_t /*anchor*/,
                         YAML::EmitterStyle::value /*style*/) override
    {
    }
    void OnSequenceEnd() override {}
    void OnMapStart(const YAML::Mark& /*mark*/, const std::string& /*tag*/, YAML::anchor_t /*anchor*/,
                    YAML::EmitterStyle::value /*style*/) override
    {
    }
    void OnMapEnd() override {}

private:
    int m_lastStart = -1;
};

} // namespace

YamlValue::YamlValue(const YAML::Node& node, QString origin, QString key, int line)
    : m_node(std::make_shared<YAML::Node>(node)), m_origin(std::move(origin)), m_key(std::move(key)), m_line(line)
{
}

YamlValue YamlValue::parse(const QString& text, const QString& origin)
{
    // What copying from a web page or a chat leaves behind. One is invisible, and the parser's words name neither.
    static const QRegularExpression pasted(R"(^(```)|^ *(?:-|[\w.-]+:)?\x{a0})", QRegularExpression::MultilineOption);
    if (const QRegularExpressionMatch match = pasted.match(text); match.hasMatch()) {
        const YamlValue place(YAML::Node(), origin, {},
                              static_cast<int>(text.left(match.capturedStart()).count('\n')) + 1);
        throw match.hasCaptured(1)
            ? place.error(tr("this is a Markdown fence, not YAML."), tr("Delete the lines that start with ```."))
            : place.error(tr("there is a non-breaking space here."), tr("Replace it with an ordinary space."));
    }
    std::vector<YAML::Node> documents;
    try {
        // Reading twice would slow every start, and the built-in files are tested.
        if (!origin.startsWith(":/")) {
            StallFinder::require(text.toStdString());
        }
        documents = YAML::LoadAll(text.toStdString());
    } catch (const YAML::Exception& exception) {
        throw YamlValue(YAML::Node(), origin, {}, std::max(exception.mark.line, 0) + 1)
            .error(tr("this is not valid YAML (%1).").arg(QString::fromStdString(exception.msg)),
                   tr("Check the indentation (spaces, not tabs), brackets and quotes on and just before that line."));
    }
    std::erase_if(documents, [](const YAML::Node& document) { return document.IsNull(); });
    if (documents.size() > 1) {
        throw YamlValue(YAML::Node(), origin, {}, documents[1].Mark().line + 1)
            .error(tr("a second YAML document starts here."), tr("Keep one document in a file."));
    }
    YamlValue root(documents.empty() ? YAML::Node() : documents.front(), origin, {}, 1);
    if (!root.isMap()) {
        throw root.error(tr("the file holds no keys."), tr("Start it with the line 'format: 1'."));
    }
    if (const std::optional<int> line = lineThatExpandsTooFar(*root.m_node, text.size())) {
        throw YamlValue(YAML::Node(), origin, {}, *line)
            .error(tr("the file's aliases expand to more than 20,000 values or 2 MB."),
                   tr("Use fewer values and aliases."));
    }
    return root;
}

YamlValue YamlValue::load(const QString& path)
{
    return parse(readTextFile(path), path);
}

bool YamlValue::isSet() const
{
    return !m_node->IsNull();
}

bool YamlValue::isMap() const
{
    return m_node->IsMap();
}

bool YamlValue::isScalar() const
{
    return m_node->IsScalar();
}

YamlValue YamlValue::operator[](const QString& key) const
{
    for (const YamlValue& entry : entries()) {
        if (entry.key() == key) {
            return entry;
        }
    }
    return {YAML::Node(), m_origin, key, m_line};
}

YamlValue YamlValue::required(const QString& key, const QString& example) const
{
    YamlValue value = (*this)[key];
    if (!value.isSet()) {
        throw value.error(tr("'%1' is missing.").arg(key), tr("Add it, as in '%1: %2'.").arg(key, example));
    }
    return value;
}

void YamlValue::allowKeys(const QStringList& known) const
{
    for (const YamlValue& entry : entries()) {
        if (!known.contains(entry.key())) {
            throw entry.error(tr("'%1' is not a known key.").arg(entry.key()), suggestion(entry.key(), known));
        }
    }
}

void YamlValue::requireFormat(int newest) const
{
    const YamlValue format = required("format", QString::number(newest));
    const int number = format.text().toInt();
    if (number < 1 || number > newest) {
        throw format.error(tr("format '%1' is not one that this Rockyard reads.").arg(format.text()),
                           number > newest ? tr("Update Rockyard.") : tr("Write 'format: %1'.").arg(newest));
    }
}

QString YamlValue::text() const
{
    if (isSet() && !m_node->IsScalar()) {
        throw error(tr("'%1' needs plain text here, not a list or keys.").arg(m_key),
                    tr("If the text has ': ' or brackets in it, put it in quotes."));
    }
    QString text = isSet() ? QString::fromStdString(m_node->Scalar()) : QString();
    if (text.contains(QChar::Null)) {
        throw error(tr("'%1' holds a NUL character.").arg(m_key), tr("Remove it."));
    }
    return text;
}

bool YamlValue::flag() const
{
    bool value = false;
    if (isSet() && !YAML::convert<bool>::decode(*m_node, value)) {
        throw error(tr("'%1' is neither true nor false.").arg(m_key), tr("Write true or false."));
    }
    return value;
}

QRegularExpression YamlValue::pattern() const
{
    QRegularExpression expression(text());
    if (!expression.isValid()) {
        throw error(tr("this is not a regular expression (%1).").arg(expression.errorString()), tr("Correct it."));
    }
    return expression;
}

std::vector<YamlValue> YamlValue::items() const
{
    if (!m_node->IsSequence()) {
        return isSet() ? std::vector{*this} : std::vector<YamlValue>();
    }
    std::vector<YamlValue> values;
    for (const YAML::Node& item : *m_node) {
        if (!item.IsNull()) {
            values.push_back({item, m_origin, m_key, item.Mark().line + 1});
        }
    }
    return values;
}

QStringList YamlValue::texts() const
{
    QStringList values;
    for (const YamlValue& item : items()) {
        values << item.text();
    }
    return values;
}

std::vector<YamlValue> YamlValue::entries() const
{
    if (isSet() && !isMap()) {
        throw error(tr("'%1' needs keys with values here.").arg(m_key), tr("Write them as 'name: value' lines."));
    }
    std::vector<YamlValue> values;
    QSet<QString> seen;
    for (const auto& entry : *m_node) {
        const int line = entry.first.Mark().line + 1;
        const QString key = YamlValue(entry.first, m_origin, m_key, line).text();
        values.push_back({entry.second, m_origin, key, line});
        if (seen.contains(key)) {
            throw values.back().error(tr("'%1' is given twice.").arg(key), tr("Keep one of the two."));
        }
        seen << key;
    }
    return values;
}

Error YamlValue::error(const QString& problem, const QString& advice) const
{
    return {tr("%1, line %2: %3").arg(m_origin, QString::number(m_line), problem), advice};
}

} // namespace rockyard
