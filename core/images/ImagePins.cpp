#include "core/images/ImagePins.h"

#include "core/base/Text.h"

#include <QMap>

namespace rockyard {
namespace {

class PinReader {
public:
    std::vector<ImagePin> read(const QStringList& instructions)
    {
        static const QRegularExpression assignment(R"re((?:^|\s)([A-Za-z_]\w*)=["']?([^\s"';&]*))re");
        static const QRegularExpression pinning(R"((^|_)(VERSION|VER|BRANCH|COMMIT|TAG|REF|SHA|HASH|RELEASE)$)");
        static const QRegularExpression reference(R"(\$\{?(\w+)\}?)");
        static const QRegularExpression separator(R"(&&|\|\||[;\n])");
        for (const QString& instruction : instructions) {
            for (const QRegularExpressionMatch& match : assignment.globalMatch(instruction)) {
                m_variables[match.captured(1)] = match.captured(2);
                if (match.captured(1).contains(pinning) && !match.captured(1).startsWith("PIP_")) {
                    add({match.captured(1), match.captured(2), "variable"});
                }
            }
            const QString expanded =
                replaceMatches(instruction, reference, [this](const QRegularExpressionMatch& name) {
                    return m_variables.value(name.captured(1), name.captured());
                });
            for (QString command : expanded.split(separator)) {
                readCommand(command.remove('"').remove('\'').simplified());
            }
        }
        return m_pins;
    }

private:
    void add(const ImagePin& pin)
    {
        static const QRegularExpression version(R"(\A\w[\w.+/~:-]{0,99}\z)");
        if (!pin.name.isEmpty() && pin.version.contains(version) && !pin.version.endsWith("HEAD")) {
            std::erase_if(m_pins,
                          [&](const ImagePin& other) { return other.name == pin.name && other.kind == pin.kind; });
            m_pins.push_back(pin);
        }
    }

    static QString repositoryIn(const QString& url)
    {
        return url.section('/', -1, -1, QString::SectionSkipEmpty).remove(QRegularExpression(R"(\.git$)"));
    }

    void readCommand(const QString& command)
    {
        static const QRegularExpression clone(R"(\bgit clone\b.*?(\S+://\S+|\S+@\S+:\S+))");
        static const QRegularExpression branch(R"( (?:-b|--branch)[ =](\S+))");
        static const QRegularExpression checkout(R"(\bgit (?:-C \S+ )?(?:checkout|reset --hard)(?: -\S+)* (\w\S*))");
        static const QRegularExpression requirement(R"( ([A-Za-z][\w.-]*)(?:\[[\w,-]*\])?==(\S+))");
        static const QRegularExpression gitRequirement(R"(git\+(\S+://\S+/[^\s@/]+)@([^\s#]+))");
        if (const QRegularExpressionMatch match = clone.match(command); match.hasMatch()) {
            m_repository = repositoryIn(match.captured(1));
            add({m_repository, branch.match(command).captured(1), "git"});
        }
        add({m_repository, checkout.match(command).captured(1), "git"});
        if (command.contains("pip") && command.contains(" install ")) {
            for (const QRegularExpressionMatch& match : requirement.globalMatch(command)) {
                add({match.captured(1), match.captured(2), "pip"});
            }
            for (const QRegularExpressionMatch& match : gitRequirement.globalMatch(command)) {
                add({repositoryIn(match.captured(1)), match.captured(2), "git"});
            }
        }
    }

    QMap<QString, QString> m_variables;
    QString m_repository; ///< The last one cloned.
    std::vector<ImagePin> m_pins;
};

} // namespace

std::vector<ImagePin> findPins(const QStringList& instructions)
{
    return PinReader().read(instructions);
}

} // namespace rockyard
