// ECMA-376, part 1, chapter 18.
#include "physics/io/zip_archive.h"
#include "ui/table_files/sheet_text.h"
#include "ui/table_files/workbook.h"

#include <QDateTime>
#include <QDir>
#include <QMap>
#include <QRegularExpression>
#include <QTimeZone>

#include <cmath>

namespace polhode {
namespace {

bool opens(const QXmlStreamReader& xml, QStringView name) {
    return xml.isStartElement() && xml.name() == name;
}

/// What a cell's number format says about the meaning of its value.
struct CellStyle {
    bool isTime = false; ///< the value is in days
    bool hasSeconds = true;
    QString unit;
};

CellStyle styleOf(int format, QString code) {
    if (code.isEmpty()) {
        return {(format >= 14 && format <= 22) || (format >= 45 && format <= 47), format != 20};
    }
    static const QRegularExpression quoted(R"re("([^"]*)"|\\(.))re");
    static const QRegularExpression ornaments(R"([_*].|\[(?![hms]+\])[^\]]*\])");
    static const QRegularExpression timeCodes("[ydhs]", QRegularExpression::CaseInsensitiveOption);
    QString words;
    const QString positive = code.section(';', 0, 0);
    for (const QRegularExpressionMatch& match : quoted.globalMatch(positive)) {
        words += match.captured(1) + match.captured(2);
    }
    code = code.remove(quoted).remove(ornaments).toLower();
    return {code.contains(timeCodes), code.contains('s') || code.contains("am/pm"),
            unitAfter('0' + words)};
}

/// The "AB" of "AB12", from 0.
std::size_t columnOf(const QString& reference) {
    std::size_t column = 0;
    for (const QChar letter : reference.left(4)) {
        column = letter.isUpper() ? 26 * column + (letter.unicode() - 'A' + 1) : column;
    }
    return column - 1;
}

/// All the runs of text in the element that is open, without their phonetic guides.
QString richText(QXmlStreamReader& xml) {
    QString text;
    for (int depth = 1; depth > 0 && !xml.atEnd();) {
        xml.readNext();
        if (opens(xml, u"t") || opens(xml, u"v")) {
            text += xml.readElementText();
        } else if (opens(xml, u"rPh")) {
            xml.skipCurrentElement();
        } else {
            depth += (xml.isStartElement() ? 1 : 0) - (xml.isEndElement() ? 1 : 0);
        }
    }
    return text;
}

class XlsxReader {
public:
    explicit XlsxReader(std::string_view bytes) : archive_(bytes) {
        forEachTag(archive_, "xl/_rels/workbook.xml.rels", [this](QXmlStreamReader& xml) {
            if (opens(xml, u"Relationship")) {
                readRelationship(xml);
            }
        });
    }

    std::vector<TablePart> sheets() {
        std::vector<TablePart> parts;
        forEachTag(archive_, "xl/workbook.xml", [&](QXmlStreamReader& xml) {
            if (opens(xml, u"workbookPr")) {
                const QString from1904 = attributeOf(xml, u"date1904");
                origin_ = from1904 == "1" || from1904 == "true" ? QDate(1904, 1, 1) : origin_;
            } else if (opens(xml, u"sheet")) {
                parts.push_back({attributeOf(xml, u"name").toStdString(),
                                 sheetText(paths_.value(attributeOf(xml, u"id")))});
            }
        });
        return parts;
    }

private:
    void readRelationship(const QXmlStreamReader& link) {
        // A target is a name in the archive, either from its root or from the workbook's folder.
        const QString target = attributeOf(link, u"Target");
        const std::string path =
            QDir::cleanPath(target.startsWith('/') ? target.mid(1) : "xl/" + target).toStdString();
        paths_[attributeOf(link, u"Id")] = path;
        const QString type = attributeOf(link, u"Type");
        if (type.endsWith("/sharedStrings")) {
            forEachTag(archive_, path, [this](QXmlStreamReader& xml) {
                if (opens(xml, u"si")) {
                    strings_ << richText(xml);
                }
            });
        } else if (type.endsWith("/styles")) {
            readStyles(path);
        }
    }

    void readStyles(const std::string& path) {
        QMap<int, QString> codes;
        bool ofCells = false;
        forEachTag(archive_, path, [&](QXmlStreamReader& xml) {
            const int format = attributeOf(xml, u"numFmtId").toInt();
            ofCells = xml.name() == u"cellXfs" ? xml.isStartElement() : ofCells;
            if (opens(xml, u"numFmt")) {
                codes[format] = attributeOf(xml, u"formatCode");
            } else if (ofCells && opens(xml, u"xf")) {
                styles_ << styleOf(format, codes.value(format));
            }
        });
    }

    std::string sheetText(const std::string& path) const {
        SheetText sheet;
        std::size_t nextRow = 0;
        std::size_t nextColumn = 0;
        forEachTag(archive_, path, [&](QXmlStreamReader& xml) {
            // Rows and cells that follow each other need not give their places.
            if (opens(xml, u"row")) {
                nextRow = std::max<std::size_t>(attributeOf(xml, u"r").toUInt(), nextRow + 1);
                nextColumn = 0;
            } else if (opens(xml, u"c")) {
                const QString reference = attributeOf(xml, u"r");
                nextColumn = 1 + (reference.isEmpty() ? nextColumn : columnOf(reference));
                if (const QString cell = cellText(xml); !cell.isEmpty()) {
                    sheet.set(nextRow - 1, nextColumn - 1, cell);
                }
            }
        });
        return sheet.text();
    }

    QString cellText(QXmlStreamReader& xml) const {
        const QString type = attributeOf(xml, u"t");
        const CellStyle style = styles_.value(attributeOf(xml, u"s").toInt());
        QString text = richText(xml);
        if (type == "s") {
            return strings_.value(text.toInt());
        }
        constexpr double longestDuration = 1000;
        constexpr double lastDay = 2.9e6; // near the year 9999
        const double days = text.toDouble();
        if (text.isEmpty() || (!type.isEmpty() && type != "n")) {
            return text;
        }
        if (const bool inRange = days >= 0 && days < lastDay; !style.isTime || !inRange) {
            return text + style.unit;
        }
        if (days < longestDuration) {
            // Excel reads a typed 0:05 as five minutes, though five seconds may be meant. Write it
            // without seconds, so that the table reader sees the ambiguity.
            const QString time = durationText(days * 86'400);
            return !style.hasSeconds && time.endsWith(":00.000") ? time.section(':', 0, 1) : time;
        }
        return origin_.startOfDay(QTimeZone::utc())
            .addMSecs(std::llround(days * 86'400'000))
            .toString("yyyy-MM-ddTHH:mm:ss.zzz");
    }

    ZipArchive archive_;
    QMap<QString, std::string> paths_; ///< by the ids of relationships
    QStringList strings_;
    QList<CellStyle> styles_;
    QDate origin_{1899, 12, 30};
};

} // namespace

std::vector<TablePart> readXlsx(std::string_view bytes) {
    return XlsxReader(bytes).sheets();
}

} // namespace polhode
