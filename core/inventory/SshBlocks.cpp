#include "core/inventory/SshBlocks.h"

#include "core/base/Files.h"
#include "core/inventory/HostList.h"
#include "core/remote/SshSettings.h"

#include <QDir>
#include <QRegularExpression>

#include <fnmatch.h>

namespace rockyard {
namespace {

bool isSshWildcard(const QString& pattern)
{
    return pattern.contains('*') || pattern.contains('?');
}

bool fitsSshPatterns(const QString& name, const QStringList& patterns)
{
    bool fits = false;
    for (const QString& written : patterns) {
        const bool isNegated = written.startsWith('!');
        QString pattern = written.mid(isNegated ? 1 : 0);
        // Brackets mean nothing to OpenSSH.
        if (isSshWildcard(pattern) ? fnmatch(qUtf8Printable(pattern.replace('[', "\\[")), qUtf8Printable(name), 0) == 0
                                   : pattern == name) {
            if (isNegated) {
                return false;
            }
            fits = true;
        }
    }
    return fits;
}

} // namespace

std::vector<SshLine> sshLinesOf(const QString& path)
{
    static const QRegularExpression keywordWithSign(R"(^(\s*\w+)\s*=)");
    static const QRegularExpression unusual(R"((?![ \t])[\\\p{Z}\p{C}])");
    std::vector<SshLine> lines;
    int number = 0;
    for (QString row : readTextFile(path).split('\n')) {
        ++number;
        if (QStringList words = splitWords(row.contains('=') ? row.replace(keywordWithSign, "\\1 ") : row);
            !words.isEmpty()) {
            const QString keyword = words.takeFirst().toLower();
            lines.push_back({keyword, words, number, !row.contains(unusual)});
        }
    }
    return lines;
}

QStringList sshFilesMatching(const QString& pattern, const QString& folder)
{
    QStringList paths{"/"};
    const QString whole = QDir(folder).absoluteFilePath(expandHome(pattern, sshHomeFolder()));
    for (const QString& part : QDir::cleanPath(whole).split('/', Qt::SkipEmptyParts)) {
        const auto kinds = QDir::AllEntries | QDir::CaseSensitive | QDir::NoDotAndDotDot;
        for (const QString& parent : std::exchange(paths, {})) {
            const bool isPattern = isSshWildcard(part) || part.contains('[');
            for (const QString& name :
                 isPattern ? QDir(parent).entryList({part}, kinds, QDir::Name) : QStringList{part}) {
                paths << QDir(parent).filePath(name);
            }
        }
    }
    return paths;
}

void SshBlocks::add(const QString& path, const QString& includeFolder)
{
    try {
        read(path, includeFolder, {}, 0);
    } catch (const Error&) {
        m_isUnderstood = false;
    }
}

// NOLINTNEXTLINE(misc-no-recursion)
void SshBlocks::read(const QString& path, const QString& includeFolder, const Scope& outer, int depth)
{
    constexpr int deepestInclude = 16; // OpenSSH's own limit.
    m_isUnderstood = m_isUnderstood && depth <= deepestInclude;
    if (!m_isUnderstood || !QFileInfo(path).isFile()) {
        return;
    }
    m_files << QFileInfo(path).canonicalFilePath();
    Scope scope = outer;
    bool hasBlock = false;
    for (SshLine& line : sshLinesOf(path)) {
        if (line.keyword == "host") {
            scope = outer;
            scope.patterns << line.values;
        } else if (line.keyword == "match") {
            scope = {outer.patterns, outer.isCertain && line.values == QStringList{"all"}};
            m_isReadTwice = m_isReadTwice || line.values.contains("final", Qt::CaseInsensitive);
            m_isUnderstood = m_isUnderstood && !line.values.contains("!final", Qt::CaseInsensitive);
        } else if (line.keyword == "include") {
            for (const QString& pattern : line.values) {
                for (const QString& file : sshFilesMatching(pattern, includeFolder)) {
                    read(file, includeFolder, scope, depth + 1);
                }
            }
        } else {
            if (!std::exchange(hasBlock, true)) {
                startBlock(scope);
            }
            line.isCertain = line.isCertain && scope.isCertain;
            m_blocks.back().lines.push_back(std::move(line));
            continue;
        }
        hasBlock = false;
        m_isUnderstood = m_isUnderstood && (line.isCertain || line.keyword == "match");
    }
}

void SshBlocks::startBlock(const Scope& scope)
{
    if (scope.patterns.isEmpty() || std::ranges::any_of(scope.patterns.back(), isSshWildcard)) {
        m_blocksForAnyName.push_back(m_blocks.size());
    } else {
        for (const QString& name : scope.patterns.back()) {
            m_blocksByName[name].push_back(m_blocks.size());
        }
    }
    m_blocks.push_back({scope, {}});
}

std::vector<const SshLine*> SshBlocks::linesFor(const QString& name) const
{
    std::vector<std::size_t> places;
    std::ranges::merge(m_blocksByName.value(name), m_blocksForAnyName, std::back_inserter(places));
    std::vector<const SshLine*> lines;
    for (const std::size_t place : places) {
        const Block& block = m_blocks[place];
        if (std::ranges::all_of(block.scope.patterns,
                                [&name](const QStringList& patterns) { return fitsSshPatterns(name, patterns); })) {
            for (const SshLine& line : block.lines) {
                lines.push_back(&line);
            }
        }
    }
    return lines;
}

} // namespace rockyard
