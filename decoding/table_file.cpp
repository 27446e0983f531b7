#include "decoding/table_file.h"

#include "physics/core/error.h"
#include "physics/core/limits.h"
#include "physics/io/file_bytes.h"

#include <QFile>
#include <QTextStream>

namespace polhode {
namespace {

QByteArray utf8Of(QFile& file) {
    checkFileSize("", file.size());
    const QString text = QTextStream(&file).read(mostFileBytes + 1);
    checkFileSize("", text.size()); // a pipe has no size beforehand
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
