#pragma once

// The vocabulary of tables from other programs and instruments. Word lists are in lower case, with
// each word between bars.

#include "physics/core/dimension.h"

#include <array>
#include <string_view>

namespace polhode::dialects {

struct UnitSpelling {
    std::string_view symbol;
    std::string_view others;
};

/// Spellings accepted in tables, in addition to those that a user may type.
inline constexpr auto unitSpellings = std::to_array<UnitSpelling>({
    {"rpm", "|r.p.m.|u/min|upm|r/min|tr/min|1/min|/min|min^-1|min-1|min\u207b\u00b9|"},
    {"rev/s", "|rps|u/s|r/s|tr/s|"},
    {"rad/s", "|rad_s|rad_per_s|rad s-1|"},
    {"deg/s", "|deg_s|dps|"},
    {"s", "|sek|sekunden|"},
    {"ms", "|ms|millis|millisec|millisecs|"},
    {"us", "|micros|"},
    {"ns", "|nanos|"},
    {"min", "|minuten|"},
});

struct ColumnNames {
    Dimension dimension;
    std::string_view words;
};

/// A column whose name contains one of these words has this dimension.
inline constexpr auto columnNames = std::to_array<ColumnNames>({
    {Dimension::Time,
     "|t|time|times|timestamp|ts|elapsed|date|datetime|epoch|millis|micros|seconds|"
     "zeit|uhrzeit|temps|tiempo|tempo|tijd|tid|czas|"},
    {Dimension::AngularSpeed, "|\u03c9|omega|w|spin|rpm|speed|drehzahl|gyro|gyroscope|"},
    {Dimension::Angle, "|\u03b8|\u03c6|theta|phi|angle|winkel|tilt|"},
    {Dimension::Speed, "|v|vx|vy|vz|speed|velocity|"},
});

/// Whole names of columns that only count the rows.
inline constexpr std::string_view counterNames = "|#|no|no.|nr|nr.|index|idx|id|row|sample|samples|"
                                                 "frame|step|count|seq|sequence|record|unnamed: 0|";

/// Names of columns that say which run a row belongs to.
inline constexpr std::string_view runNames = "|run|trial|top|series|test|versuch|messreihe|";

/// A column whose name contains one of these words is not the measurement itself.
inline constexpr std::string_view auxiliaryWords =
    "|error|err|uncertainty|sigma|std|stdev|sd|target|setpoint|fit|residual|";

/// Names of columns that hold the unit of the previous column.
inline constexpr std::string_view unitColumnNames = "||unit|units|einheit|unit\u00e9|unidad|";

/// Tracker writes these in degrees or in radians, as it was set, and does not say which.
inline constexpr std::string_view anglesWithNoUnit =
    "|\u03b8|\u03c9|\u03b1|\u03b8r|\u03c9r|\u03b8_{r}|";

inline constexpr std::string_view missingValues =
    "||nan|-nan|na|n/a|null|none|inf|-inf|ovf|-|--|---|----|\u2013|\u2014|";
/// Prefixes of spreadsheet error values.
inline constexpr auto errorStarts = std::to_array<std::string_view>({"#", "Err:"});

/// Prefixes of CASSY Lab's settings lines, which have a value for every column but are not data.
inline constexpr auto settingStarts =
    std::to_array<std::string_view>({"MIN=", "MAX=", "SCALE=", "DEC=", "DEF="});

struct ProjectFile {
    std::string_view suffixes;
    std::string_view advice;
};

inline constexpr auto projectFiles = std::to_array<ProjectFile>({
    {"|.trk|.trz|", "a Tracker project; export its table with File > Export > Data"},
    {"|.cmbl|.gmbl|.qmbl|.ambl|.gambl|", "a Vernier experiment; export its data as CSV"},
    {"|.cap|.spklab|.ds|", "a PASCO experiment; export its data as CSV"},
    {"|.lab|.labx|.labs|", "a CASSY Lab experiment; export its table as text"},
    {"|.phyphox|", "a phyphox experiment; export its data as CSV"},
    {"|.xls|.numbers|", "a workbook of a kind that is not read; export it as CSV, xlsx or ods"},
    {"|.mat|.opj|.opju|.tdms|.h5|.npy|", "another program's data file; export its table as CSV"},
    {"|.pdf|.doc|.docx|.odt|", "a document; export its table as CSV"},
});

/// Prefixes of sheets and archive members that hold metadata rather than measurements.
inline constexpr auto metadataPrefixes = std::to_array<std::string_view>({"meta", "__macosx"});

/// Whether a word, in any case, is in one of the lists above.
bool isAmong(std::string_view word, std::string_view words);

} // namespace polhode::dialects
