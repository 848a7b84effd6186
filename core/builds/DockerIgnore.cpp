#include "core/builds/DockerIgnore.h"

#include "core/base/Error.h"
#include "core/base/Files.h"
#include "core/base/Text.h"

#include <QDir>

#include <filesystem>

namespace rockyard {
namespace {

struct IgnoreRule {
    QRegularExpression pattern; ///< Also matches all that is in a folder which it names.
    QString start;              ///< What stands before its first wildcard.
    bool isException = false;
};

QString expressionOfGlob(const QString& glob)
{
    static const QRegularExpression part(R"(\*\*/?|\[[^\]]+\]|\\?.)");
    return replaceMatches(glob, part, [&](const QRegularExpressionMatch& match) -> QString {
        const QString text = match.captured();
        if (text.startsWith("**")) {
            return match.capturedEnd() == glob.size() ? ".*" : "(?:.*/)?";
        }
        if (text == "*" || text == "?") {
            return text == "*" ? "[^/]*" : "[^/]";
        }
        return text.startsWith('[') ? text : QRegularExpression::escape(text.mid(text.startsWith('\\') ? 1 : 0));
    });
}

std::vector<IgnoreRule> readRules(const QString& text)
{
    static const QRegularExpression wildcards(R"([*?\[\\].*)");
    std::vector<IgnoreRule> rules;
    for (const QString& line : text.split('\n')) {
        if (line.startsWith('#') || line.trimmed().isEmpty()) {
            continue;
        }
        const bool isException = line.trimmed().startsWith('!');
        QString glob = QDir::cleanPath(line.trimmed().mid(isException ? 1 : 0).trimmed());
        glob.remove(0, glob.startsWith('/') ? 1 : 0);
        const QRegularExpression pattern(R"(\A)" + expressionOfGlob(glob) + R"((?:/|\z))",
                                         QRegularExpression::DotMatchesEverythingOption);
        if (!pattern.isValid()) {
            throw Error(tr("'%1' in .dockerignore is not a pattern.").arg(line.left(200)), tr("Close its brackets."));
        }
        rules.push_back({pattern, glob.remove(wildcards), isException});
    }
    return rules;
}

bool isIgnored(const std::vector<IgnoreRule>& rules, const QString& path)
{
    const auto last = std::ranges::find_if(rules.rbegin(), rules.rend(),
                                           [&](const IgnoreRule& rule) { return path.contains(rule.pattern); });
    return last != rules.rend() && !last->isException;
}

bool mayHoldException(const std::vector<IgnoreRule>& rules, const QString& folder)
{
    return std::ranges::any_of(rules, [&](const IgnoreRule& rule) {
        return rule.isException && (rule.start.startsWith(folder + '/') || folder.startsWith(rule.start));
    });
}

} // namespace

QString readIgnoreRules(const QString& dockerfile, const QString& context)
{
    for (const QString& path :
         QStringList{dockerfile + ".dockerignore", context + "/.dockerignore", context + "/.containerignore"}) {
        if (QFile::exists(path)) {
            return readTextFile(path);
        }
    }
    return {};
}

ContextContent listContext(const std::string& root, const QString& rules, const std::stop_token& stop)
{
    namespace fs = std::filesystem;
    const std::vector<IgnoreRule> read = readRules(rules);
    ContextContent content;
    try {
        for (fs::recursive_directory_iterator entry(root); entry != fs::recursive_directory_iterator(); ++entry) {
            throwIfStopped(stop);
            const std::string path = entry->path().native().substr(root.size() + 1);
            const bool isFolder = !entry->is_symlink() && entry->is_directory();
            if (const QString text = QString::fromStdString(path); isIgnored(read, text)) {
                if (isFolder && !mayHoldException(read, text)) {
                    entry.disable_recursion_pending();
                }
            } else if (!isFolder) {
                content.files.push_back(path);
            } else {
                content.emptyFolders.push_back(path);
            }
        }
    } catch (const fs::filesystem_error& failure) {
        throw Error(tr("Not all of the context %1 can be read.").arg(QString::fromStdString(root)),
                    tr("Check its permissions, or list the unreadable files in .dockerignore."), failure.what());
    }
    std::ranges::sort(content.files);
    std::erase_if(content.emptyFolders, [&](const std::string& folder) {
        const auto next = std::ranges::lower_bound(content.files, folder + '/');
        return next != content.files.end() && next->starts_with(folder + '/');
    });
    return content;
}

} // namespace rockyard
