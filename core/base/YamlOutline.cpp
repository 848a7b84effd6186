#include "core/base/YamlOutline.h"

#include <yaml-cpp/yaml.h>

// NOLINTBEGIN(misc-no-recursion): YAML is a tree, and the parser limits its depth.
namespace rockyard {
namespace {

YamlPart partOfNode(const YAML::Node& node, const QStringList& path)
{
    YamlPart part{.path = path};
    if (node.IsScalar()) {
        part.kind = YamlPart::Kind::Text;
        part.text = QString::fromStdString(node.Scalar());
        part.isPlain = node.Tag() == "?";
    } else if (!node.IsNull()) {
        part.kind = node.IsMap() ? YamlPart::Kind::Map : YamlPart::Kind::List;
        for (const auto& child : node) {
            const QString key = node.IsMap() ? QString::fromStdString(child.first.Scalar()) : QString();
            part.parts.push_back(
                partOfNode(node.IsMap() ? child.second : static_cast<const YAML::Node&>(child), path + QList{key}));
        }
    }
    return part;
}

/// yaml-cpp marks no ends, and marks an alias or a missing value somewhere else. So this follows the parsed values
/// through the text, from the mark of the first.
class PartLocator {
public:
    PartLocator(QString text, qsizetype start) : m_text(std::move(text)), m_at(start) {}

    void locate(YamlPart& part)
    {
        static const QRegularExpression property(R"([&!][^\s,\[\]{}]*)");
        static const QRegularExpression alias(R"(\*[^\s,\[\]{}]+)");
        static const QRegularExpression null(R"((?:~|null|Null|NULL)(?=[ \t]*(?:[\n#,\]}]|\z)))");
        for (QString found; !(found = take(property)).isEmpty();) {
            part.anchor = found.startsWith('&') ? found.mid(1) : part.anchor;
        }
        if (!part.isSet() && m_text.mid(next(), 1) != "*") {
            const qsizetype length = take(null).size();
            part.begin = m_at - length;
            part.end = m_at;
            return;
        }
        part.begin = m_at = next();
        part.opener = m_at < m_text.size() ? m_text[m_at] : QChar();
        if (part.opener == '*') {
            part.alias = take(alias).mid(1);
        } else if (part.kind == YamlPart::Kind::Text) {
            passText(part);
        } else {
            passParts(part);
        }
        part.end = m_at;
    }

private:
    qsizetype next() const
    {
        static const QRegularExpression filler(R"((?:\s++|#[^\n]*+)*+)");
        return m_at + matchAt(filler, m_text, m_at).size();
    }

    QString take(const QRegularExpression& pattern)
    {
        const QString found = matchAt(pattern, m_text, next());
        m_at = found.isEmpty() ? m_at : next() + found.size();
        return found;
    }

    void passText(const YamlPart& part)
    {
        static const QRegularExpression quoted(R"("(?:[^"\\]++|\\[\s\S])*+"|'(?:[^']++|'')*+')");
        if (!take(quoted).isEmpty()) {
            return;
        }
        m_at = part.isBlockText() ? endOfLine(m_text, m_at) : m_at;
        // Folding and indentation change only the white space.
        const auto isInk = [](QChar each) { return each != ' ' && each != '\t' && each != '\n'; };
        for (auto left = std::ranges::count_if(part.text, isInk); left > 0 && m_at < m_text.size(); ++m_at) {
            left -= isInk(m_text[m_at]) ? 1 : 0;
        }
        if (part.isBlockText()) {
            m_at = endOfLine(m_text, m_at);
            qsizetype inkEnd = part.text.size();
            while (inkEnd > 0 && !isInk(part.text[inkEnd - 1])) {
                --inkEnd;
            }
            for (auto lines = part.text.mid(inkEnd).count('\n'); lines > 1; --lines) {
                m_at = endOfLine(m_text, m_at + 1);
            }
        }
    }

    void passParts(YamlPart& whole)
    {
        static const QRegularExpression dash(R"([-?](?=\s|\z))");
        static const QRegularExpression colon(":");
        static const QRegularExpression comma(",");
        static const QRegularExpression closer(R"([\]}])");
        m_at += whole.isFlow() ? 1 : 0;
        for (YamlPart& part : whole.parts) {
            part.entry = m_at = next();
            take(dash);
            if (whole.kind == YamlPart::Kind::Map) {
                YamlPart key{.kind = YamlPart::Kind::Text, .text = part.key()};
                locate(key);
                take(colon);
            }
            part.slot = m_at;
            locate(part);
            if (whole.isFlow()) {
                take(comma);
            }
        }
        if (whole.isFlow()) {
            take(closer);
        }
    }

    QString m_text;
    qsizetype m_at;
};

} // namespace

const YamlPart& YamlPart::operator[](const QString& key) const
{
    static const YamlPart missing;
    const auto found = std::ranges::find(parts, key, &YamlPart::key);
    return found == parts.end() ? missing : *found;
}

bool YamlPart::operator==(const YamlPart& other) const
{
    return kind == other.kind && text == other.text &&
           std::ranges::equal(parts, other.parts, [](const YamlPart& left, const YamlPart& right) {
               return left.key() == right.key() && left == right;
           });
}

YamlPart outlineYaml(const QString& text)
{
    const std::string bytes = text.toStdString();
    for (const YAML::Node& document : YAML::LoadAll(bytes)) {
        if (!document.IsNull()) {
            YamlPart root = partOfNode(document, {});
            PartLocator(text, QString::fromStdString(bytes.substr(0, document.Mark().pos)).size()).locate(root);
            return root;
        }
    }
    return {};
}

QString matchAt(const QRegularExpression& pattern, const QString& text, qsizetype position)
{
    // Checking the whole text's encoding at each value would take quadratic time.
    return pattern
        .match(text, position, QRegularExpression::NormalMatch,
               QRegularExpression::AnchorAtOffsetMatchOption | QRegularExpression::DontCheckSubjectStringMatchOption)
        .captured();
}

qsizetype endOfLine(const QString& text, qsizetype position)
{
    const qsizetype end = text.indexOf('\n', position);
    return end < 0 ? text.size() : end;
}

} // namespace rockyard
// NOLINTEND(misc-no-recursion)
