#pragma once

#include <QString>

#include <array>
#include <functional>
#include <memory>
#include <stop_token>
#include <string>
#include <vector>

struct evp_md_ctx_st; // NOLINT(readability-identifier-naming)

/// A file's name is bytes, which need not be text. So paths within a folder are std::string.
namespace rockyard {

using Paths = std::vector<std::string>;

/// Empty at the top.
std::string parentOf(const std::string& path);
std::string nameOf(const std::string& path);
std::string joinPath(const std::string& folder, const std::string& name);
/// False for an absolute path, and for one with an empty part, `.` or `..`.
bool staysInside(const std::string& path);
QStringList shownPaths(const Paths& paths);

/// SHA-256. All zero stands for none.
using Digest = std::array<unsigned char, 32>;
QByteArray toHex(const Digest& digest);

class Hasher {
public:
    Hasher();
    void add(QByteArrayView bytes);
    Digest finish();

private:
    std::unique_ptr<evp_md_ctx_st, void (*)(evp_md_ctx_st*)> m_state;
};

/// Of a file on either side.
struct FileFacts {
    enum class Kind : char { Missing, File, Link, Folder, Other, Closed };

    Kind kind = Kind::Missing;
    uint mode = 0;
    qint64 size = 0;
    qint64 modifiedAt = 0; ///< In seconds.
    /// Differs after any change to it, whatever its size and time. Zero while another change might not show.
    quint64 stamp = 0;
    std::string link;

    bool isFileOrLink() const { return kind == Kind::File || kind == Kind::Link; }
    bool isProgram() const { return kind == Kind::File && (mode & 0100) != 0; }
};

FileFacts statLocal(const std::string& path);
Digest digestOfLink(const std::string& text);
/// Hands on exactly `size` bytes. Gives no digest if the file can't be read, changes meanwhile, or has another size.
Digest readLocal(const std::string& path, qint64 size, const std::function<void(QByteArrayView)>& take,
                 const std::stop_token& stop);

} // namespace rockyard
