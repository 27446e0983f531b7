#include "ui/table_files/table_file.h"

#include "physics/core/error.h"
#include "physics/core/text.h"
#include "physics/io/file_bytes.h"
#include "physics/io/table/dialects.h"
#include "physics/io/zip_archive.h"
#include "ui/table_files/workbook.h"

#include <QStringDecoder>
#include <QTextStream>

#include <algorithm>
#include <filesystem>

namespace polhode {
namespace {

constexpr std::string_view textSuffixes = "|.csv|.tsv|.txt|.dat|.log|";
constexpr std::string_view packedSuffixes = "|.xlsx|.xlsm|.ods|.zip|";

std::string suffixOf(const std::string& path) {
    return inLowerCase(std::filesystem::path(path).extension().string());
}

const dialects::ProjectFile* projectOf(const std::string& path) {
    const auto* found = std::ranges::find_if(dialects::projectFiles, [&](const auto& project) {
        return dialects::isAmong(suffixOf(path), project.suffixes);
    });
    return found == dialects::projectFiles.end() ? nullptr : found;
}

std::string decoded(const std::string& bytes, const std::string& encoding) {
    const QByteArray raw = QByteArray::fromRawData(bytes.data(), std::ssize(bytes));
    if (encoding.empty()) {
        return QTextStream(raw).readAll().toStdString();
    }
    QStringDecoder decoder(encoding.c_str());
    if (!decoder.isValid()) {
        throw InputError("", "unknown encoding " + cellExcerpt(encoding));
    }
    return QString(decoder(raw)).toStdString();
}

std::vector<TablePart> partsOf(const std::string& path, const std::string& encoding) {
    const std::string suffix = suffixOf(path);
    std::string bytes;
    try {
        bytes = readFileBytes(path);
    } catch (const InputError& error) {
        throw InputError("", error.cause());
    }
    if (!dialects::isAmong(suffix, packedSuffixes)) {
        return {{"", decoded(bytes, encoding)}};
    }
    if (suffix != ".zip") {
        return suffix == ".ods" ? readOds(bytes) : readXlsx(bytes);
    }
    const ZipArchive archive(bytes);
    std::vector<TablePart> parts;
    for (const std::string& name : archive.names()) {
        if (dialects::isAmong(suffixOf(name), textSuffixes)) {
            parts.push_back({name, decoded(archive.read(name), encoding)});
        }
    }
    return parts;
}

bool isSidePart(const TablePart& part) {
    const std::string name = '/' + inLowerCase(part.name);
    return std::ranges::any_of(dialects::metadataPrefixes, [&](std::string_view start) {
        return name.find('/' + std::string(start)) != std::string::npos;
    });
}

bool lacksNumbers(const TablePart& part) {
    try {
        return findLayout(part.text).numeric.empty();
    } catch (const InputError&) {
        return true;
    }
}

} // namespace

bool isTableFile(const std::string& path) {
    return dialects::isAmong(suffixOf(path), textSuffixes) ||
           dialects::isAmong(suffixOf(path), packedSuffixes) || projectOf(path) != nullptr;
}

std::vector<TablePart> readTableFile(const std::string& path, const std::string& encoding) {
    if (const dialects::ProjectFile* project = projectOf(path)) {
        throw InputError("", "this is " + std::string(project->advice));
    }
    std::vector<TablePart> parts = partsOf(path, encoding);
    for (const auto isIdle : {isSidePart, lacksNumbers}) {
        if (!std::ranges::all_of(parts, isIdle)) {
            std::erase_if(parts, isIdle);
        }
    }
    if (parts.empty()) {
        throw InputError("", "it holds no table");
    }
    return parts;
}

} // namespace polhode
