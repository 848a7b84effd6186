#pragma once

#include <QHash>
#include <QSet>
#include <QStringList>

#include <vector>

namespace rockyard {

struct SshLine {
    QString keyword; ///< In lower case.
    QStringList values;
    int number = 0;
    bool isCertain = true; ///< False where OpenSSH may split it otherwise, or where a `Match` decides if it holds.
};

/// Without blank lines and comments.
std::vector<SshLine> sshLinesOf(const QString& path);
/// The files that a word of `Include` names. A relative one starts at `folder`, wherever the including file is.
QStringList sshFilesMatching(const QString& pattern, const QString& folder);

/// The blocks of an ssh configuration, for finding the lines that hold for a host without going through them all.
class SshBlocks {
public:
    /// Follows its includes. Files hold in the order in which they are added.
    void add(const QString& path, const QString& includeFolder);

    /// False if a file can't be read, or has a `Host` or `Include` line that OpenSSH may split otherwise.
    bool isUnderstood() const { return m_isUnderstood; }
    /// Their canonical paths.
    const QSet<QString>& files() const { return m_files; }
    /// With `Match final`, OpenSSH reads everything again for the host's real name.
    bool isReadTwice() const { return m_isReadTwice; }
    std::vector<const SshLine*> linesFor(const QString& name) const;

private:
    struct Scope {
        QList<QStringList> patterns; ///< Of its own `Host` line, and of those around each `Include` on the way.
        bool isCertain = true;
    };
    struct Block {
        Scope scope;
        std::vector<SshLine> lines;
    };

    void read(const QString& path, const QString& includeFolder, const Scope& outer, int depth);
    void startBlock(const Scope& scope);

    std::vector<Block> m_blocks;
    QHash<QString, std::vector<std::size_t>> m_blocksByName;
    std::vector<std::size_t> m_blocksForAnyName;
    QSet<QString> m_files;
    bool m_isUnderstood = true;
    bool m_isReadTwice = false;
};

} // namespace rockyard
