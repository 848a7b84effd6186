#include "core/files/HostFolder.h"

#include "core/base/Platform.h"
#include "core/base/Scripts.h"

#include <sys/stat.h>

namespace rockyard {
namespace {

FileFacts factsFrom(const QByteArray& fields, const char* link)
{
    using Kind = FileFacts::Kind;
    static const std::map<QByteArray, Kind> kinds{
        {"f", Kind::File}, {"l", Kind::Link}, {"d", Kind::Folder}, {">", Kind::Missing}};
    const QByteArrayList parts = fields.split(' ');
    const auto kind = kinds.find(parts.front());
    return {kind == kinds.end() ? Kind::Other : kind->second,
            parts.value(1).toUInt(nullptr, 8) & 0777,
            parts.value(2).toLongLong(),
            static_cast<qint64>(parts.value(3).split('.').front().toLongLong()),
            std::hash<std::string_view>()({fields.constData(), static_cast<std::size_t>(fields.size())}) | 1,
            link};
}

Error closedFolder(const HostFolder& folder, const CommandResult& result)
{
    return {tr("%1 is not a folder that you may use on %2.").arg(folder.path, folder.place.name()),
            tr("Check the path and its permissions, and that GNU's find is installed there."), result.complaint()};
}

} // namespace

QString Place::name() const
{
    return container.isEmpty() ? connection->hostName() : tr("%1 on %2").arg(container, connection->hostName());
}

Channel Place::open(const QString& script, const QStringList& arguments, const Paths& paths) const
{
    const QString text = hostScript("files/" + script);
    const QStringList inside{"exec", "--interactive", container, "/bin/sh", "-c", text, "sh"};
    Channel channel = connection->open(container.isEmpty() ? Command{text, arguments}
                                                           : Command::program(engine + inside + arguments));
    QByteArray input;
    for (const std::string& path : paths) {
        input.append("./").append(path.c_str(), std::ssize(path) + 1);
    }
    channel->write(input);
    return channel;
}

CommandResult Place::run(const QString& script, const QStringList& arguments, const Paths& paths,
                         const std::stop_token& stop) const
{
    return readToEnd(open(script, arguments, paths), stop);
}

CommandResult readToEnd(const Channel& channel, const std::stop_token& stop)
{
    constexpr qsizetype mostBytes = 500'000'000;
    channel->closeInput();
    for (CommandResult result; result.out.size() < mostBytes;) {
        const Output output = channel->read(stop);
        result.out += output.out;
        result.err = (result.err + output.err).right(4000);
        if (output.status) {
            result.status = *output.status;
            return result;
        }
    }
    throw Error(tr("The list of files is longer than the limit of 500 MB."), tr("Choose a smaller folder."));
}

std::vector<DescribedFile> readDescriptions(const QByteArray& output)
{
    std::vector<DescribedFile> files;
    std::array<const char*, 3> fields{};
    std::size_t count = 0;
    for (qsizetype start = 0, end = 0; (end = output.indexOf('\0', start)) >= 0; start = end + 1) {
        fields.at(count++ % 3) = output.constData() + start;
        if (count % 3 == 0) {
            const std::string_view path = fields[1];
            files.push_back(
                {std::string(path.substr(path.starts_with("./") ? 2 : 0)), factsFrom(fields[0], fields[2])});
        }
    }
    return files;
}

std::map<std::string, FileFacts> HostFolder::inspect(const Paths& paths, const QString& mode, const QString& id,
                                                     const std::stop_token& stop) const
{
    Paths asked = paths;
    asked.emplace_back(); // The folder itself, as a sign that the answer is whole.
    QStringList arguments{path, mode, id};
    if (struct stat status{}; stat(source.c_str(), &status) == 0) {
        arguments << QString::fromStdString(source)
                  << QString("%1 %2").arg(status.st_ino).arg(modificationTime(status).tv_sec);
    }
    const CommandResult result = place.run("inspect", arguments, asked, stop);
    if (result.status == 3) {
        throw Error(
            tr("%1 shares the folder %2 with this computer, and %3 overlaps it.")
                .arg(place.name(), QString::fromStdString(source), path),
            tr("Choose a place outside it for the copy. Or use the folder directly, as the Workspace (--workspace)."));
    }
    std::map<std::string, FileFacts> found;
    for (DescribedFile& file : readDescriptions(result.out)) {
        found.emplace_hint(found.end(), std::move(file.path), std::move(file.facts));
    }
    if (result.wasKilled()) {
        throw lostConnection(place.connection->hostName());
    }
    if (result.status != 0 || !found.contains({})) {
        throw closedFolder(*this, result);
    }
    return found;
}

std::map<std::string, Digest> HostFolder::hash(const Paths& paths, const std::stop_token& stop) const
{
    std::map<std::string, Digest> digests;
    if (paths.empty()) {
        return digests;
    }
    const CommandResult result = place.run("hash", {path}, paths, stop);
    if (result.status != 0) {
        throw closedFolder(*this, result);
    }
    for (const QByteArray& line : result.out.split('\n')) {
        const bool isEscaped = line.startsWith('\\');
        const QByteArray bytes = QByteArray::fromHex(line.mid(isEscaped ? 1 : 0, 64));
        std::string name;
        for (qsizetype index = isEscaped ? 69 : 68; index < line.size(); ++index) {
            const bool isEscape = isEscaped && line[index] == '\\' && index + 1 < line.size();
            const char letter = line[isEscape ? ++index : index];
            const char escaped = letter == 'n' ? '\n' : '\r';
            name += isEscape && (letter == 'n' || letter == 'r') ? escaped : letter;
        }
        if (bytes.size() == std::ssize(Digest())) {
            std::ranges::copy(bytes, digests[name].begin());
        }
    }
    return digests;
}

FileListing listFiles(const HostFolder& folder, const std::stop_token& stop)
{
    const CommandResult result = folder.place.run("list", {folder.path, QString::number(mostFilesListed)}, {}, stop);
    std::vector<DescribedFile> files = readDescriptions(result.out);
    if (files.empty()) {
        throw closedFolder(folder, result);
    }
    return {QString::fromStdString(files.front().path), {files.begin() + 1, files.end()}};
}

std::string checksumLine(const Digest& digest, const std::string& name)
{
    const QByteArray plain = QByteArray::fromStdString(name);
    const QByteArray escaped = QByteArray(plain).replace('\\', "\\\\").replace('\n', "\\n").replace('\r', "\\r");
    return ((escaped == plain ? "" : "\\") + toHex(digest) + "  ./" + escaped).toStdString();
}

} // namespace rockyard
