#pragma once

namespace polhode {

struct Table;

// The keys of a top's three parts.
const Table& layerTable();
const Table& discTable();
const Table& driverTable();

} // namespace polhode
