package dev.waystation.it.containers;

import org.junit.platform.suite.api.SelectPackages;
import org.junit.platform.suite.api.Suite;

/** Keeps these tests in one of Maven's forks, one after another: they share an image, and their subnets would clash. */
@Suite
@SelectPackages("dev.waystation.it.containers")
class ContainerSuite {}
