#include "decoding/table_file.h"

#include "physics/core/error.h"

#include <QFile>
#include <QTextStream>
#include <fmt/format.h>

namespace polhode {
namespace {

constexpr qint64 mostTableMegabytes = 250;
constexpr qint64 mostTableBytes = mostTableMegabytes * 1'000'000;

void requireTableSize(qint64 size) {
    if (size > mostTableBytes) {
        throw InputError("", fmt::format("a table may be {} MB at most", mostTableMegabytes));
    }
}

QByteArray utf8Of(QFile& file) {
    requireTableSize(file.size());
    const QString text = QTextStream(&file).read(mostTableBytes + 1);
    requireTableSize(text.size()); // a pipe has no size beforehand
    return text.toUtf8();
}

} // namespace

DataTable readTableFile(const std::string& path) {
    QFile file(QString::fromStdString(path));
    std::string text = file.open(QIODevice::ReadOnly) ? utf8Of(file).toStdString() : "";
    if (file.error() != QFile::NoError) {
        throw InputError("", "cannot read: " + file.errorString().toStdString());
    }
    return DataTable(std::move(text));
}

} // namespace polhode
