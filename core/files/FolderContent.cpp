#include "core/files/FolderContent.h"

#include "core/base/Error.h"
#include "core/base/Files.h"
#include "core/base/LogFilter.h"

#include <QDir>
#include <QProcess>
#include <QRegularExpression>
#include <QTemporaryDir>

#include <filesystem>
#include <future>
#include <map>
#include <set>

namespace rockyard {
namespace {

namespace fs = std::filesystem;

struct GitAnswer {
    bool succeeded = false;
    QByteArray out;
    QByteArray err;
};

GitAnswer askGit(const std::string& folder, const QStringList& arguments, const std::stop_token& stop,
                 const QByteArray& input = {})
{
    QProcess git;
    QProcessEnvironment variables = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"}) {
        variables.remove(name);
    }
    git.setProcessEnvironment(variables);
    git.setWorkingDirectory(QString::fromStdString(folder));
    // A repository's own settings could name a program for git to run.
    git.start("git", QStringList{"-c", "core.fsmonitor=false"} + arguments);
    if (!git.waitForStarted()) {
        throw Error(tr("git could not be started in %1: %2.").arg(git.workingDirectory(), git.errorString()),
                    tr("Install git on this computer. Rockyard uses it to decide which files to send."));
    }
    git.write(input);
    git.closeWriteChannel();
    while (!git.waitForFinished(100) && git.state() != QProcess::NotRunning) {
        throwIfStopped(stop);
    }
    return {git.exitStatus() == QProcess::NormalExit && git.exitCode() == 0, git.readAllStandardOutput(),
            git.readAllStandardError()};
}

bool hasOwnRepository(const std::string& folder)
{
    return statLocal(folder + "/.git").kind != FileFacts::Kind::Missing;
}

struct Repository {
    QStringList options; ///< Empty where git finds it by itself.
    QStringList excludes;
};

// Its rules for secrets and outputs are meant for this folder too, unlike one that ignores everything.
QStringList rulesAbove(QString folder, const QString& top)
{
    static const QRegularExpression unwanted(R"(\A(#.*|[/*]*)\z)");
    QStringList excludes;
    while (folder.size() > top.size()) {
        folder = folder.section('/', 0, -2);
        QStringList rules =
            QFile::exists(folder + "/.gitignore") ? readTextFile(folder + "/.gitignore").split('\n') : QStringList();
        rules.removeIf([](const QString& rule) { return rule.contains(unwanted); });
        excludes = rules.replaceInStrings(QRegularExpression("^"), "--exclude=") + excludes;
    }
    return excludes;
}

/// One that ignores the whole folder does not count.
Repository repositoryOf(const std::string& folder, const std::stop_token& stop)
{
    if (hasOwnRepository(folder)) {
        return {};
    }
    const QString top = QString::fromUtf8(askGit(folder, {"rev-parse", "--show-toplevel"}, stop).out).trimmed();
    if (!top.isEmpty() && !askGit(folder, {"check-ignore", "-q", "."}, stop).succeeded) {
        return {};
    }
    static const QTemporaryDir empty;
    ensureFolder(empty.filePath("objects"));
    ensureFolder(empty.filePath("refs"));
    if (!QFile::exists(empty.filePath("HEAD"))) {
        writeFile(empty.filePath("HEAD"), "ref: refs/heads/main\n");
    }
    return {{"--git-dir", empty.path(), "--work-tree", "."},
            top.isEmpty() ? QStringList() : rulesAbove(QDir::cleanPath(QString::fromStdString(folder)), top)};
}

QByteArray listFilesOf(const std::string& folder, const QStringList& arguments, const std::stop_token& stop)
{
    const GitAnswer answer = askGit(folder, arguments, stop);
    if (!answer.succeeded) {
        throw Error(tr("git can't list the files of %1.").arg(QString::fromStdString(folder)),
                    tr("See what 'git status' says there."), plainText(answer.err.left(2000)));
    }
    return answer.out;
}

void forEachRecord(const QByteArray& records, const std::function<void(std::string_view)>& take)
{
    for (const char* record = records.constData(); record < records.constEnd(); record += qstrlen(record) + 1) {
        take(record);
    }
}

// git also lists a folder whose files all happen to be ignored. A new file there would count, so it loses its slash.
Paths listIgnored(const std::string& folder, const Repository& repository, const QStringList& list,
                  const std::stop_token& stop)
{
    Paths ignored;
    QByteArray folders;
    forEachRecord(
        listFilesOf(folder, list + QStringList{"--ignored", "--directory"}, stop), [&](std::string_view path) {
            ignored.emplace_back(path);
            folders += path.ends_with('/') ? "./" + QByteArrayView(path).chopped(1).toByteArray() + '\0' : QByteArray();
        });
    std::set<std::string> confirmed;
    if (!folders.isEmpty()) {
        forEachRecord(
            askGit(folder, repository.options + QStringList{"check-ignore", "-z", "--stdin"}, stop, folders).out,
            [&](std::string_view path) { confirmed.insert(std::string(path.substr(2)) + '/'); });
    }
    for (std::string& path : ignored) {
        if (path.ends_with('/') && !confirmed.contains(path)) {
            path.pop_back();
        }
    }
    return ignored;
}

/// Adds the files of the repository at `prefix`, and gives the repositories within it.
Paths addRepository(FolderContent& content, const std::string& root, const std::string& prefix,
                    const QStringList& scope, const std::stop_token& stop)
{
    const std::string folder = root + '/' + prefix;
    const Repository repository = repositoryOf(folder, stop);
    const QStringList list = repository.options +
                             QStringList{"--literal-pathspecs", "ls-files", "-z", "--others", "--exclude-standard"} +
                             repository.excludes;
    auto ignored = std::async(std::launch::async,
                              [&] { return scope.isEmpty() ? listIgnored(folder, repository, list, stop) : Paths(); });
    Paths nested;
    forEachRecord(
        listFilesOf(folder, list + QStringList{"--cached", "--stage", "-t", "--"} + scope, stop),
        [&](std::string_view record) {
            const std::string_view path = record.substr(record.starts_with('?') ? 2 : record.find('\t') + 1);
            const bool isRepository =
                path.ends_with('/') || (!record.starts_with('?') && record.substr(2).starts_with("160000"));
            (isRepository ? nested : content.paths)
                .push_back(joinPath(prefix, std::string(path.substr(0, path.size() - (path.ends_with('/') ? 1 : 0)))));
        });
    for (const std::string& path : ignored.get()) {
        content.ignored.push_back(joinPath(prefix, path));
    }
    std::erase_if(nested, [&](const std::string& path) {
        return statLocal(root + '/' + path).kind != FileFacts::Kind::Folder || !hasOwnRepository(root + '/' + path);
    });
    return nested;
}

} // namespace

FolderContent listAsGit(const std::string& root, const Paths& scope, const std::stop_token& stop)
{
    FolderContent content;
    std::map<std::string, QStringList> byRepository;
    for (const std::string& path : scope) {
        std::string owner = parentOf(path);
        while (!owner.empty() && !hasOwnRepository(joinPath(root, owner))) {
            owner = parentOf(owner);
        }
        byRepository[owner] << QString::fromStdString(path.substr(owner.empty() ? 0 : owner.size() + 1));
    }
    for (const auto& [owner, paths] : byRepository) {
        addRepository(content, root, owner, paths, stop);
    }
    for (Paths open(scope.empty() ? 1 : 0); !open.empty();) {
        const std::string prefix = std::move(open.back());
        open.pop_back();
        std::ranges::move(addRepository(content, root, prefix, {}, stop), std::back_inserter(open));
    }
    return content;
}

FolderContent listEverything(const std::string& root, const std::string& path, const std::stop_token& stop)
{
    const std::string top = root + '/' + path;
    if (statLocal(top).kind != FileFacts::Kind::Folder) {
        return {{path}};
    }
    FolderContent content;
    try {
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(top)) {
            throwIfStopped(stop);
            if (entry.is_symlink() || !entry.is_directory()) {
                content.paths.push_back(entry.path().native().substr(root.size() + 1));
            }
        }
    } catch (const fs::filesystem_error& failure) {
        throw Error(tr("Not all of %1 can be read.").arg(QString::fromStdString(top)), tr("Check its permissions."),
                    failure.what());
    }
    return content;
}

std::string portableLink(const std::string& root, const std::string& path, const std::string& text)
{
    const fs::path folder = root + '/' + parentOf(path);
    const auto isInside = [&](const fs::path& place) { return (place.native() + '/').starts_with(root + '/'); };
    std::error_code failure;
    const fs::path real = fs::weakly_canonical(folder / text, failure);
    if (failure || !isInside(real)) {
        return {};
    }
    // One that goes out and back in by the folder's name would miss a copy of another name.
    const bool isPlain =
        !text.starts_with('/') && !(fs::path(parentOf(path)) / text).lexically_normal().native().starts_with("..");
    return isPlain ? text : real.lexically_relative(folder).native();
}

} // namespace rockyard
