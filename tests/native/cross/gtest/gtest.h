// The part of GoogleTest that the suite uses, for WebAssembly and other cross builds: conda-forge
// ships GoogleTest compiled for the host, with no sources.
#pragma once

#include <cmath>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

namespace testing {

struct Test {
  const char* name;
  void (*body)();
};

inline std::vector<Test> tests;
inline int failures = 0;

// A failed check. Whatever is streamed into it is printed when its statement ends.
class Failure {
 public:
  Failure(const char* file, int line, const std::string& problem) {
    std::cout << file << ':' << line << ": " << problem << '\n';
  }
  Failure(const Failure&) = delete;
  Failure& operator=(const Failure&) = delete;
  ~Failure() {
    std::cout << '\n';
    ++failures;
  }

  const Failure& operator<<(const auto& note) const {
    std::cout << note;
    return *this;
  }
};

// Makes a Failure void, so that a test can return it.
struct Stop {
  void operator&(const Failure&) const {}
};

// Empty if the relation holds.
std::string problem(const char* code, const auto& a, const auto& b, const auto& relation) {
  if (relation(a, b)) return "";
  std::ostringstream text;
  text << "expected " << code;
  if constexpr (requires { text << a << b; }) text << ", but they are " << a << " and " << b;
  return text.str();
}

inline void InitGoogleTest(int*, char**) {}

}  // namespace testing

inline int RUN_ALL_TESTS() {
  size_t failed = 0;
  for (const auto& [name, body] : testing::tests) {
    testing::failures = 0;
    body();
    failed += testing::failures > 0;
    std::cout << (testing::failures > 0 ? "[  FAILED  ] " : "[       OK ] ") << name << std::endl;
  }
  std::cout << testing::tests.size() - failed << " passed, " << failed << " failed\n";
  return failed > 0 || testing::tests.empty();
}

#define TEST(suite, name)                                                     \
  static void suite##_##name();                                               \
  [[maybe_unused]] static const bool suite##_##name##_is_listed =             \
      (::testing::tests.push_back({#suite "." #name, suite##_##name}), true); \
  static void suite##_##name()

// The switch keeps an `else` that follows the macro from joining its `if`.
#define GTEST_CHECK(on_failure, a, op, b)                                                  \
  switch (0)                                                                               \
  default:                                                                                 \
    if (const std::string gtest_problem = ::testing::problem(                              \
            #a " " #op " " #b, a, b, [](const auto& l, const auto& r) { return l op r; }); \
        gtest_problem.empty()) {                                                           \
    } else                                                                                 \
      on_failure ::testing::Stop() & ::testing::Failure(__FILE__, __LINE__, gtest_problem)

#define EXPECT_EQ(a, b) GTEST_CHECK(, (a), ==, (b))
#define EXPECT_NE(a, b) GTEST_CHECK(, (a), !=, (b))
#define EXPECT_LE(a, b) GTEST_CHECK(, (a), <=, (b))
#define EXPECT_GE(a, b) GTEST_CHECK(, (a), >=, (b))
#define EXPECT_TRUE(condition) EXPECT_EQ(static_cast<bool>(condition), true)
#define EXPECT_FALSE(condition) EXPECT_EQ(static_cast<bool>(condition), false)
#define EXPECT_NEAR(a, b, error) EXPECT_LE(std::abs((a) - (b)), error)

#define ASSERT_EQ(a, b) GTEST_CHECK(return, (a), ==, (b))
#define ASSERT_LE(a, b) GTEST_CHECK(return, (a), <=, (b))
#define ASSERT_TRUE(condition) ASSERT_EQ(static_cast<bool>(condition), true)
#define ASSERT_FALSE(condition) ASSERT_EQ(static_cast<bool>(condition), false)
#define ASSERT_NEAR(a, b, error) ASSERT_LE(std::abs((a) - (b)), error)
