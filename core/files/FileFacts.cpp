#include "core/files/FileFacts.h"

#include "core/base/Descriptor.h"
#include "core/base/Error.h"
#include "core/base/Platform.h"

#include <QStringList>

#include <ctime>
#include <fcntl.h>
#include <filesystem>
#include <openssl/evp.h>
#include <sys/stat.h>

namespace rockyard {
namespace {

quint64 stampOf(const struct stat& status)
{
    const timespec modified = modificationTime(status);
    const timespec changed = statusChangeTime(status);
    const std::array<qint64, 6> parts{status.st_size, modified.tv_sec, modified.tv_nsec,
                                      changed.tv_sec, changed.tv_nsec, static_cast<qint64>(status.st_ino)};
    quint64 stamp = 0;
    for (const qint64 part : parts) {
        stamp = (stamp ^ static_cast<quint64>(part)) * 0x9e3779b97f4a7c15;
        stamp ^= stamp >> 29;
    }
    return stamp | 1;
}

} // namespace

std::string parentOf(const std::string& path)
{
    const std::size_t slash = path.rfind('/');
    return slash == std::string::npos ? std::string() : path.substr(0, slash);
}

std::string nameOf(const std::string& path)
{
    return path.substr(path.rfind('/') + 1);
}

std::string joinPath(const std::string& folder, const std::string& name)
{
    return folder.empty() ? name : folder + '/' + name;
}

bool staysInside(const std::string& path)
{
    const std::string framed = '/' + path + '/';
    return std::ranges::none_of(std::array{"//", "/./", "/../"},
                                [&](const char* part) { return framed.find(part) != std::string::npos; });
}

QStringList shownPaths(const Paths& paths)
{
    QStringList shown;
    std::ranges::transform(paths, std::back_inserter(shown), &QString::fromStdString);
    return shown;
}

QByteArray toHex(const Digest& digest)
{
    return QByteArrayView(digest).toByteArray().toHex();
}

Hasher::Hasher() : m_state(EVP_MD_CTX_new(), EVP_MD_CTX_free)
{
    static const EVP_MD* const method = EVP_MD_fetch(nullptr, "SHA256", nullptr);
    EVP_DigestInit_ex(m_state.get(), method, nullptr);
}

void Hasher::add(QByteArrayView bytes)
{
    EVP_DigestUpdate(m_state.get(), bytes.data(), bytes.size());
}

Digest Hasher::finish()
{
    Digest digest{};
    EVP_DigestFinal_ex(m_state.get(), digest.data(), nullptr);
    return digest;
}

FileFacts statLocal(const std::string& path)
{
    using Kind = FileFacts::Kind;
    constexpr int coarsestSeconds = 2; // Of any file system's times.
    struct stat status{};
    if (lstat(path.c_str(), &status) != 0) {
        return {errno == ENOENT || errno == ENOTDIR ? Kind::Missing : Kind::Closed};
    }
    const bool isFresh = std::time(nullptr) - statusChangeTime(status).tv_sec < coarsestSeconds;
    FileFacts facts{Kind::Other, status.st_mode & 0777, status.st_size, modificationTime(status).tv_sec,
                    isFresh ? 0 : stampOf(status)};
    if (S_ISREG(status.st_mode)) {
        facts.kind = Kind::File;
    } else if (S_ISDIR(status.st_mode)) {
        facts.kind = Kind::Folder;
    } else if (std::error_code failure; S_ISLNK(status.st_mode)) {
        facts.link = std::filesystem::read_symlink(path, failure);
        facts.kind = failure ? Kind::Closed : Kind::Link;
    }
    return facts;
}

Digest digestOfLink(const std::string& text)
{
    Hasher hasher;
    hasher.add(QByteArrayView("link", 5));
    hasher.add(text);
    return hasher.finish();
}

Digest readLocal(const std::string& path, qint64 size, const std::function<void(QByteArrayView)>& take,
                 const std::stop_token& stop)
{
    const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK));
    struct stat before{};
    bool isWhole =
        file.get() >= 0 && fstat(file.get(), &before) == 0 && S_ISREG(before.st_mode) && before.st_size == size;
    QByteArray buffer(std::min<qint64>(size, 1 << 18), '\0');
    Hasher hasher;
    for (qint64 left = size; left > 0;) {
        throwIfStopped(stop);
        const qint64 wanted = std::min<qint64>(left, buffer.size());
        const qint64 count = isWhole ? read(file.get(), buffer.data(), wanted) : 0;
        isWhole = count > 0;
        const QByteArrayView piece(buffer.constData(), isWhole ? count : wanted);
        hasher.add(piece);
        if (take) {
            take(piece);
        }
        left -= piece.size();
    }
    struct stat after{};
    return isWhole && fstat(file.get(), &after) == 0 && stampOf(after) == stampOf(before) ? hasher.finish() : Digest();
}

} // namespace rockyard
